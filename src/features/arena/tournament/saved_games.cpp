#include "features/arena/tournament/saved_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "textui/text.hpp"

namespace connect4::arena {
namespace {

void requireSameSettings(GamesHeader stored, const GamesHeader& wanted) {
    // Version 1 added a digest of the balanced openings, which depended on the size of the field.
    std::string& openings = stored.terms["openings"];
    if (openings.starts_with("balanced ")) openings = "balanced";
    const std::string theirText = textOfSettings(stored);
    const std::string ourText = textOfSettings(wanted);
    if (theirText == ourText) return;
    const std::vector<std::string_view> theirs = split(theirText, "\n");
    const std::vector<std::string_view> ours = split(ourText, "\n");
    const auto [their, our] = std::ranges::mismatch(theirs, ours);
    throw BadInput(
        fmt::format("these are the games of another command: it has {} where this has {}",
                    their == theirs.end() ? "nothing" : inQuotes(*their),
                    our == ours.end() ? "nothing" : inQuotes(*our)));
}

Pairing inOrder(std::size_t one, std::size_t other) {
    return {std::min(one, other), std::max(one, other)};
}

bool holds(const std::vector<std::size_t>& field, std::size_t player) {
    return std::ranges::find(field, player) != field.end();
}

}  // namespace

std::optional<GamesHeader> SavedGames::peek(const std::filesystem::path& path) try {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path, unknown)) return std::nullopt;
    std::ifstream file = openForReading(path);
    LineReader lines(file);
    GamesParser parser;
    while (const std::optional<TextLine> line = lines.next()) {
        if (!lines.hasEnded() && !line->text.starts_with("game:")) parser.take(*line);
    }
    return parser.header();
} catch (const BadInput&) {
    return std::nullopt;  // the constructor will say what is wrong
}

SavedGames::SavedGames(std::filesystem::path path, const GamesHeader& settings)
    : path_(std::move(path)), journal_(path_, textOfSettings(settings), "match or tournament") {
    GamesParser parser;
    const auto takeLine = [&](const TextLine& line) {
        const std::optional<ScheduledGame> game = parser.take(line);
        if (!game) return;
        numbers_.push_back(game->number);
        ++gamesOfPair_[inOrder(game->players[0], game->players[1])];
        // Two moves are enough to include one by each player.
        const std::size_t end = std::min(game->record.moves.size(), game->record.given + 2);
        for (std::size_t move = game->record.given; move < end; ++move) {
            moved_.insert(game->players.at(move % 2));
        }
    };
    const auto checkWhole = [&] {
        header_ = parser.header();
        requireSameSettings(header_, settings);
        std::ranges::sort(numbers_);
        const auto twice = std::ranges::adjacent_find(numbers_);
        if (twice != numbers_.end()) throw BadInput(fmt::format("game {} is given twice", *twice));
    };
    try {
        journal_.resume(takeLine, checkWhole);
    } catch (const BadInput& error) {
        throw BadInput(std::string(error.what()) +
                       ". The file was left as it is; save under another name");
    }
}

std::optional<std::size_t> SavedGames::find(const StoredPlayer& player,
                                            const std::vector<std::size_t>& taken) const {
    for (std::size_t i = 0; i < header_.players.size(); ++i) {
        const StoredPlayer& stored = header_.players[i];
        const bool isSame = stored.contents.empty()
                                ? stored.spec.toString() == player.spec.toString()
                                : stored.contents == player.contents;
        if (isSame && stored.spec.name == player.spec.name && !holds(taken, i)) return i;
    }
    return std::nullopt;
}

bool SavedGames::hasMoved(const StoredPlayer& player) const {
    const std::optional<std::size_t> place = find(player);
    return place && moved_.contains(*place);
}

std::size_t SavedGames::gamesBetween(const StoredPlayer& one, const StoredPlayer& other) const {
    const std::optional<std::size_t> first = find(one);
    const std::optional<std::size_t> second = first ? find(other, {*first}) : std::nullopt;
    if (!first || !second) return 0;
    const auto games = gamesOfPair_.find(inOrder(*first, *second));
    return games == gamesOfPair_.end() ? 0 : games->second;
}

std::vector<std::string> SavedGames::setField(
    const std::vector<StoredPlayer>& field, const std::map<std::string, std::string>& protocols,
    const std::function<void(const ScheduledGame&)>& onGame) {
    GamesHeader after = header_;
    after.protocols = protocols;
    after.field.clear();
    std::map<std::size_t, std::size_t> placeInField;
    for (const StoredPlayer& player : field) {
        const std::size_t stored = find(player, after.field).value_or(after.players.size());
        if (stored == after.players.size()) after.players.push_back(player);
        after.players[stored].contents = player.contents;
        placeInField[stored] = after.field.size();
        after.field.push_back(stored);
    }
    readStream(path_, [&](std::istream& in) {
        LineReader lines(in);
        GamesParser parser;
        while (const std::optional<TextLine> line = lines.next()) {
            std::optional<ScheduledGame> game = parser.take(*line);
            if (!game) continue;
            const auto [red, black] = game->players;
            if (!placeInField.contains(red) || !placeInField.contains(black)) continue;
            game->players = {placeInField[red], placeInField[black]};
            onGame(*game);
        }
    });
    std::vector<std::string> news = describeChanges(after);
    if (const std::string lines = textOfChanges(header_, after); !lines.empty())
        journal_.append(lines);
    header_ = std::move(after);
    return news;
}

std::vector<std::string> SavedGames::describeChanges(const GamesHeader& after) const {
    std::vector<std::string> news;
    if (numbers_.empty()) return news;
    const auto labelsOnlyIn = [&](const GamesHeader& one, const GamesHeader& other) {
        std::set<std::string> labels;
        for (const std::size_t player : one.field) {
            if (!holds(other.field, player)) labels.insert(one.players[player].spec.label());
        }
        return labels;
    };
    std::set<std::string> gone = labelsOnlyIn(header_, after);
    std::set<std::string> added;
    std::set<std::string> changed;
    for (const std::string& label : labelsOnlyIn(after, header_)) {
        (gone.erase(label) > 0 ? changed : added).insert(label);
    }
    for (const auto& [heading, labels] : {std::pair("new", added), std::pair("changed", changed),
                                          std::pair("no longer playing", gone)}) {
        if (labels.empty()) continue;
        news.push_back(fmt::format("{}: {}", heading,
                                   listed(labels, [](const std::string& label) { return label; })));
    }
    std::size_t uncounted = 0;
    for (const auto& [pair, games] : gamesOfPair_) {
        if (!holds(after.field, pair[0]) || !holds(after.field, pair[1])) uncounted += games;
    }
    if (uncounted > 0 && !news.empty()) {
        news.push_back(fmt::format("{} keeps {} that no longer count", shown(path_),
                                   counted(uncounted, "game")));
    }
    if (header_.version == 1) {
        news.push_back(shown(path_) +
                       " is from an earlier release, which did not record the "
                       "programs' contents; they are taken to be as they are now");
    }
    return news;
}

std::size_t SavedGames::freeNumberAfter(std::size_t number) const {
    ++number;
    while (std::ranges::binary_search(numbers_, number)) ++number;
    return number;
}

void SavedGames::append(ScheduledGame game) {
    for (std::size_t& player : game.players) player = header_.field.at(player);
    journal_.append(lineOfGame(game));
}

}  // namespace connect4::arena
