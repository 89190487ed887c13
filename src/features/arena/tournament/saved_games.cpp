#include "features/arena/tournament/saved_games.hpp"

#include <algorithm>
#include <utility>

#include "features/arena/commands.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

constexpr const char* LEFT_ALONE = ". The file was left as it is; save under another name";

bool holds(const std::vector<std::size_t>& field, std::size_t player) {
    return std::ranges::find(field, player) != field.end();
}

}  // namespace

SavedGames::SavedGames(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code unknown;
    if (fileExists(path_) && std::filesystem::file_size(path_, unknown) != 0) open();
}

void SavedGames::open() try {
    journal_.emplace(path_, textOfSettings(header_), "match or tournament");
    std::ifstream file = openForReading(path_);
    LineReader lines(file);
    GamesParser parser;
    while (const std::optional<TextLine> line = lines.next()) {
        if (lines.hasEnded() && !line->tooLong) break;  // a kill has cut the line off
        const std::optional<ScheduledGame> game = parser.take(*line);
        if (!game) continue;
        numbers_.push_back(game->number);
        ++gamesOfPair_[game->players];
        // Two moves are enough to include one by each player.
        const std::size_t end = std::min(game->record.moves.size(), game->record.given + 2);
        for (std::size_t move = game->record.given; move < end; ++move)
            moved_.insert(game->players.at(move % 2));
    }
    header_ = parser.header();
    std::ranges::sort(numbers_);
    const auto twice = std::ranges::adjacent_find(numbers_);
    if (twice != numbers_.end()) throw BadInput(fmt::format("game {} is given twice", *twice));
} catch (const BadInput& error) {
    throw BadInput(shown(path_) + ": " + error.what() + LEFT_ALONE);
}

void SavedGames::recognise(const GamesHeader& settings, std::span<Entrant> entrants) {
    if (!exists()) header_ = settings;
    // Version 1 added a digest of the balanced openings, which depended on the size of the field.
    std::string& openings = header_.terms["openings"];
    if (openings.starts_with("balanced ")) openings = "balanced";
    const std::string theirText = textOfSettings(header_);
    const std::string ourText = textOfSettings(settings);
    if (theirText != ourText) {
        const std::vector<std::string_view> theirs = split(theirText, "\n");
        const std::vector<std::string_view> ours = split(ourText, "\n");
        const auto [their, our] = std::ranges::mismatch(theirs, ours);
        throw BadInput(
            fmt::format("{} holds the games of another command: it has {} where this has {}{}",
                        shown(path_), their == theirs.end() ? "nothing" : inQuotes(*their),
                        our == ours.end() ? "nothing" : inQuotes(*our), LEFT_ALONE));
    }
    for (std::size_t place = 0; place < header_.players.size(); ++place) {
        const StoredPlayer& stored = header_.players[place];
        const auto same = std::ranges::find_if(entrants, [&](const Entrant& entrant) {
            return entrant.placeInFile == SIZE_MAX && stored.spec.name == entrant.player.name &&
                   (stored.contents.empty() ? stored.spec.toString() == entrant.player.toString()
                                            : stored.contents == entrant.contents);
        });
        if (same != entrants.end()) same->placeInFile = place;
    }
}

std::size_t SavedGames::gamesBetween(const Entrant& one, const Entrant& other) const {
    const auto count = [&](const Entrant& red, const Entrant& black) {
        const auto games = gamesOfPair_.find({red.placeInFile, black.placeInFile});
        return games == gamesOfPair_.end() ? 0 : games->second;
    };
    return count(one, other) + count(other, one);
}

void SavedGames::setField(std::span<Entrant> field, const Protocols& protocols,
                          const Console& console,
                          const std::function<void(const ScheduledGame&)>& onGame) {
    if (!exists()) {
        const GamesHeader settings = header_;
        open();
        recognise(settings, field);  // another run may have begun the file meanwhile
    }
    GamesHeader after = header_;
    after.protocols = protocols;
    after.field.clear();
    for (const Entrant& entrant : field) {
        after.field.push_back(std::min(entrant.placeInFile, after.players.size()));
        if (entrant.placeInFile == SIZE_MAX) after.players.push_back({entrant.player});
        after.players[after.field.back()].contents = entrant.contents;
    }
    GamesParser parser;
    const auto takeLine = [&](const TextLine& line) {
        std::optional<ScheduledGame> game = parser.take(line);
        if (!game) return;
        for (std::size_t& player : game->players)
            player = std::ranges::find(after.field, player) - after.field.begin();
        if (std::ranges::max(game->players) < field.size()) onGame(*game);
    };
    journal_.value().resume(takeLine, [] {});
    journal_.value().append(textOfChanges(header_, after));
    if (!numbers_.empty()) describeChanges(after, console);
    header_ = std::move(after);
}

void SavedGames::describeChanges(const GamesHeader& after, const Console& console) const {
    std::set<std::string> gone;
    for (const std::size_t player : header_.field) {
        if (!holds(after.field, player)) gone.insert(after.players[player].spec.label());
    }
    std::map<std::string, std::set<std::string>> news;
    for (const std::size_t player : after.field) {
        const std::string label = after.players[player].spec.label();
        if (!holds(header_.field, player))
            news[gone.erase(label) > 0 ? "changed" : "new"].insert(label);
    }
    if (!gone.empty()) news["no longer playing"] = gone;
    for (const auto& [heading, labels] : news)
        note(console, heading + ": " + listed(labels, std::identity{}));

    std::size_t uncounted = 0;
    for (const auto& [pair, games] : gamesOfPair_) {
        if (!holds(after.field, pair[0]) || !holds(after.field, pair[1])) uncounted += games;
    }
    if (uncounted > 0 && !news.empty()) {
        note(console,
             shown(path_) + " keeps " + counted(uncounted, "game") + " that no longer count");
    }
    if (header_.version == 1) {
        note(console, shown(path_) +
                          " is from an earlier release, which did not record the "
                          "programs' contents; they are taken to be as they are now");
    }
}

void SavedGames::append(ScheduledGame game) {
    for (std::size_t& player : game.players) player = header_.field.at(player);
    journal_.value().append(lineOfGame(game));
}

}  // namespace connect4::arena
