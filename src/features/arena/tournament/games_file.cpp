#include "features/arena/tournament/games_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "board/text/notation.hpp"
#include "features/arena/tournament/roster.hpp"
#include "player/support/errors.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

constexpr auto RULE_KEYS =
    std::to_array<std::string_view>({"columns", "rows", "connect", "diagonals", "movetime"});
constexpr auto TERM_KEYS =
    std::to_array<std::string_view>({"bots", "games", "openings", "schedule", "seed"});
constexpr auto CHANGE_KEYS =
    std::to_array<std::string_view>({"player", "contents", "field", "protocol"});

/// Every version of every entry counts as one.
constexpr std::size_t MAX_STORED_PLAYERS = 100000;

/// Removes and returns the first word.
std::string_view takeWord(std::string_view& text) {
    constexpr std::string_view GAPS = " \t,;";
    const std::string_view word = text.substr(0, text.find_first_of(GAPS));
    text.remove_prefix(std::min(text.find_first_not_of(GAPS, word.size()), text.size()));
    return word;
}

std::uint64_t takeNumber(std::string_view& text, std::uint64_t least, std::uint64_t most,
                         const std::string& what) {
    return readInteger(takeWord(text), least, most, what);
}

/// Removes the first word if it is this one.
bool takeIf(std::string_view& text, std::string_view keyword) {
    std::string_view rest = text;
    if (lowerCase(takeWord(rest)) != keyword) return false;
    text = rest;
    return true;
}

std::string winnerWord(const GameRecord& game) {
    const std::optional<Side> winner = game.winner();
    return winner ? lowerCase(nameOf(*winner)) : "draw";
}

/// escaped(), and likewise for these characters, which would end the value.
std::string escapedWith(std::string_view text, std::string_view characters) {
    std::string value;
    for (const char c : escaped(text)) {
        const bool ends = characters.find(c) != std::string_view::npos;
        value += ends ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string{c};
    }
    return value;
}

std::string valueOfPlayer(PlayerSpec player) {
    const std::string name = escapedWith(std::exchange(player.name, ""), "=:");
    return (name.empty() ? "" : name + '=') + escaped(player.toString());
}

PlayerSpec playerInValue(std::string_view text, const Rules& rules) {
    const std::size_t end = text.find_first_of("=:");
    if (end == std::string_view::npos || text[end] == ':') return storedPlayer(text, rules);
    return withName(storedPlayer(text.substr(end + 1), rules), unescaped(text.substr(0, end)));
}

/// The details that version 2 has after the result.
void takeDetails(std::string_view& text, ScheduledGame& game) {
    constexpr std::uint64_t MAX_MICROSECONDS = 1'000'000'000'000'000;
    if (!takeIf(text, "round")) throw BadInput("expected the round");
    game.round = takeNumber(text, 1, MAX_GAMES, "the round") - 1;
    for (const Side side : BOTH_SIDES) {
        if (!takeIf(text, lowerCase(nameOf(side)))) throw BadInput("expected red or black");
        game.seeds.at(indexOf(side)) = takeNumber(text, 0, UINT64_MAX, "a seed");
        Effort& effort = game.efforts.at(indexOf(side));
        effort.moves = takeNumber(text, 0, game.record.moves.size(), "a player's moves");
        effort.time = std::chrono::microseconds(takeNumber(text, 0, MAX_MICROSECONDS, "a time"));
        effort.nodes = takeNumber(text, 0, UINT64_MAX, "the nodes");
        effort.cutShort = takeNumber(text, 0, effort.moves, "the moves cut short");
    }
}

/// The players whose games count, by their places. Their names tell them apart, and are such as a
/// saved game can hold.
std::map<std::size_t, PlayerSpec> playersToShow(const GamesHeader& header) {
    std::vector<PlayerSpec> field(header.field.size());
    for (std::size_t i = 0; i < field.size(); ++i) field[i] = header.players[header.field[i]].spec;
    const std::vector<std::string> labels = distinctLabels(field);
    std::map<std::size_t, PlayerSpec> players;
    for (std::size_t i = 0; i < field.size(); ++i) {
        std::string& name = (players[header.field[i]] = field[i]).name;
        const std::string label = field[i].label();
        if (std::ranges::count(field, label, &PlayerSpec::label) > 1) {
            // Room is left for "..." and for the longest number in brackets.
            name = printable(label, PlayerSpec::LONGEST_NAME - 12) + labels[i].substr(label.size());
        }
        std::ranges::replace_if(name, [](char c) { return c == '=' || c == ':'; }, '_');
    }
    return players;
}

}  // namespace

std::string textOfSettings(const GamesHeader& header) {
    std::string text = fmt::format("connect4 games {}\n{}movetime: {}\n", GamesHeader::VERSION,
                                   linesOfRules(header.rules), header.moveTime.count());
    for (const auto& [key, value] : header.terms) text += key + ": " + escaped(value) + '\n';
    return text;
}

std::string textOfChanges(const GamesHeader& before, const GamesHeader& after) {
    std::string text;
    const auto addLine = [&](const std::string& line) {
        if (line.size() > LineReader::MAX_LINE_BYTES) {
            throw BadInput(inQuotes(line) + " is too long to be saved");
        }
        text += line + '\n';
    };
    if (before.version != GamesHeader::VERSION) {
        addLine(fmt::format("connect4 games {}", GamesHeader::VERSION));
    }
    for (const auto& [name, protocol] : after.protocols) {
        const auto known = before.protocols.find(name);
        if (known != before.protocols.end() && known->second == protocol) continue;
        addLine("protocol: " + protocol + (name.empty() ? "" : ' ' + escaped(name)));
    }
    for (std::size_t i = 0; i < after.players.size(); ++i) {
        const StoredPlayer& player = after.players[i];
        const bool isNew = i >= before.players.size();
        if (isNew) addLine(fmt::format("player: {} {}", i + 1, valueOfPlayer(player.spec)));
        if (!player.contents.empty() && (isNew || before.players[i].contents.empty())) {
            addLine(fmt::format("contents: {} {}", i + 1, player.contents));
        }
    }
    if (after.field != before.field) {
        std::string line = "field:";
        for (const std::size_t player : after.field) line += ' ' + std::to_string(player + 1);
        addLine(line);
    }
    return text;
}

std::string lineOfGame(const ScheduledGame& game) {
    const GameRecord& record = game.record;
    std::string line =
        fmt::format("game: {} {} {} {} {} {}{} round {}", game.number, game.players[0] + 1,
                    game.players[1] + 1, record.given, Notation(record.rules).moves(record.moves),
                    record.stolen ? "stolen " : "", winnerWord(record), game.round + 1);
    for (const Side side : BOTH_SIDES) {
        const Effort& effort = game.efforts.at(indexOf(side));
        line += fmt::format(" {} {} {} {} {} {}", lowerCase(nameOf(side)),
                            game.seeds.at(indexOf(side)), effort.moves,
                            std::chrono::round<std::chrono::microseconds>(effort.time).count(),
                            effort.nodes, effort.cutShort);
    }
    if (record.forfeit.empty()) return line + '\n';

    // Escaping can make a text twelve times as long. The output loses its start, since the end of
    // a traceback says the most.
    std::size_t longest = Forfeit::LONGEST_CAUSE;
    std::string_view output = game.output;
    while (true) {
        std::string whole = line + (output.empty() ? "" : " output " + escapedWith(output, " ,;")) +
                            " forfeit " + escaped(printable(record.forfeit, longest));
        if (whole.size() <= LineReader::MAX_LINE_BYTES) return whole + '\n';
        if (output.empty()) {
            longest /= 2;
        } else {
            output.remove_prefix(std::min(output.find('\n'), output.size() - 1) + 1);
        }
    }
}

std::optional<ScheduledGame> GamesParser::take(TextLine line) {
    if (line.tooLong) throw line.error(LineReader::tooLongMessage());
    line.text = std::string(withoutComment(line.text));
    if (isBlank(line.text)) return std::nullopt;
    const Field field = fieldOf(line);
    // A file of version 1 has this line again where a later release has gone on with it.
    if (!std::exchange(begun_, true) || field.key == "connect4") {
        readFields({line}, "games", GamesHeader::VERSION);
        header_.version = field.value.ends_with('1') ? 1 : 2;
    } else if (field.key == "game") {
        header();
        return field.readWith([&](const std::string& text) { return gameIn(text); });
    } else if (std::ranges::count(CHANGE_KEYS, field.key) > 0) {
        header();
        field.readWith([&](const std::string& text) { takeChange(field.key, text); });
    } else {
        takeSetting(field);
    }
    return std::nullopt;
}

void GamesParser::takeSetting(const Field& field) {
    const bool isTerm = std::ranges::count(TERM_KEYS, field.key) > 0;
    if (!isTerm && std::ranges::count(RULE_KEYS, field.key) == 0) {
        throw field.line.error(inQuotes(field.key) + " is not part of a file of games");
    }
    if (!settings_.emplace(field.key, field).second) {
        throw field.line.error(inQuotes(field.key) + " is given twice");
    }
    if (isTerm) header_.terms[field.key] = unescaped(field.value);
}

const GamesHeader& GamesParser::header() {
    if (!begun_) throw BadInput("this is not a file of games");
    if (hasRules_) return header_;
    const auto field = [&](const std::string& key) -> const Field& {
        if (!settings_.contains(key)) throw BadInput("there is no \"" + key + ":\" line");
        return settings_.at(key);
    };
    header_.rules =
        fromInput<Rules>(field("columns").number(Rules::MIN_COLUMNS, Rules::MAX_COLUMNS),
                         field("rows").number(Rules::MIN_ROWS, Rules::MAX_ROWS),
                         field("connect").number(Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT),
                         field("diagonals").yesOrNo());
    header_.moveTime = std::chrono::milliseconds(field("movetime").number(0, MAX_MOVE_TIME));
    hasRules_ = true;
    return header_;
}

std::size_t GamesParser::takePlayerNumber(std::string_view& text) const {
    return takeNumber(text, 1, header_.players.size(), "a player's number") - 1;
}

void GamesParser::takeChange(const std::string& key, std::string_view text) {
    std::vector<StoredPlayer>& players = header_.players;
    if (key == "player") {
        if (players.size() == MAX_STORED_PLAYERS) throw BadInput("there are too many players");
        if (takeWord(text) != std::to_string(players.size() + 1)) {
            throw BadInput(fmt::format("expected player {} here", players.size() + 1));
        }
        if (header_.version == 1) header_.field.push_back(players.size());
        players.push_back({playerInValue(text, header_.rules)});
    } else if (key == "contents") {
        StoredPlayer& player = players.at(takePlayerNumber(text));
        if (text.size() != 64 || !trimmed(text, "0123456789abcdef").empty()) {
            throw BadInput("expected a SHA-256 in hexadecimal");
        }
        player.contents = text;
    } else if (key == "field") {
        header_.field.clear();
        while (!text.empty()) header_.field.push_back(takePlayerNumber(text));
    } else {
        const std::string protocol = protocolNamed(takeWord(text));
        header_.protocols[printable(unescaped(text), text.size())] = protocol;
    }
    if (header_.field.size() > MAX_ENTRANTS) throw BadInput("there are too many players");
}

ScheduledGame GamesParser::gameIn(std::string_view text) const {
    ScheduledGame game{{{.rules = header_.rules, .moveTime = header_.moveTime}}};
    GameRecord& record = game.record;
    game.number = takeNumber(text, 1, INT32_MAX, "the game's number");
    for (std::size_t& player : game.players) player = takePlayerNumber(text);
    if (game.players[0] == game.players[1]) throw BadInput("a player cannot play itself");
    std::string_view given = takeWord(text);
    const Board board = Notation(record.rules).play(analysisBoard(record.rules), takeWord(text));
    record.moves = board.moves();
    record.given = takeNumber(given, 0, record.moves.size(), "the moves given");

    record.stolen = !record.moves.empty() && takeIf(text, "stolen");
    // Older files do not count a stolen disc as given.
    if (record.stolen) record.given = std::max<std::size_t>(record.given, 1);
    const std::string result = lowerCase(takeWord(text));
    if (header_.version == 1) {
        addVersion1Details(game);
    } else {
        takeDetails(text, game);
    }
    if (!board.isOver()) {
        if (takeIf(text, "output")) {
            const std::string output = unescaped(takeWord(text));
            for (const std::string_view line : split(output, "\n"))
                game.output += printable(line, line.size()) + '\n';
        }
        if (!takeIf(text, "forfeit") || text.empty()) {
            throw BadInput("the game is not over, and no forfeit is given with its cause");
        }
        record.forfeit = printable(unescaped(std::exchange(text, "")), Forfeit::LONGEST_CAUSE);
    }
    if (result != winnerWord(record)) {
        throw BadInput(fmt::format("the result is given as {}, but the moves make it \"{}\"",
                                   inQuotes(result), winnerWord(record)));
    }
    if (!text.empty()) throw BadInput("expected nothing after the result, not " + inQuotes(text));
    return game;
}

/// Version 1 numbered each pair's first game, then each pair's second, and so on, and drew the
/// seeds from the pair's place in that order.
void GamesParser::addVersion1Details(ScheduledGame& game) const {
    const auto numberIn = [](std::string_view term) {
        return parseInteger<std::uint64_t>(takeWord(term)).value_or(1);
    };
    std::map<std::string, std::string> terms = header_.terms;
    const std::size_t count = header_.players.size();
    const std::size_t pairs = terms["schedule"] == "gauntlet" ? count - 1 : count * (count - 1) / 2;
    game.round = std::min<std::size_t>((game.number - 1) / pairs, MAX_GAMES - 1);
    const std::uint64_t key = (game.number - 1) % pairs * ((numberIn(terms["games"]) + 1) / 2);
    const Schedule schedule{.seed = numberIn(terms["seed"])};
    game.seeds = schedule.game({.key = key, .fromStart = true}, game.round).seeds;
    if (game.record.stolen) std::swap(game.seeds[0], game.seeds[1]);
}

std::map<int, GameRecord> readGamesFile(const TextLine& first, LineReader& rest) {
    GamesParser parser;
    parser.take(first);
    std::map<int, ScheduledGame> games;
    while (const std::optional<TextLine> line = rest.next()) {
        std::optional<ScheduledGame> game;
        try {
            game = parser.take(*line);
        } catch (const BadInput&) {
            if (!rest.hasEnded()) throw;  // or else a kill has cut the line off
        }
        if (game && !games.emplace(game->number, *game).second)
            throw line->error(fmt::format("game {} is given twice", game->number));
    }
    const std::map<std::size_t, PlayerSpec> players = playersToShow(parser.header());
    std::map<int, GameRecord> records;
    for (auto& [number, game] : games) {
        const auto [red, black] = game.players;
        if (!players.contains(red) || !players.contains(black)) continue;
        game.record.players = {players.at(red), players.at(black)};
        records[number] = std::move(game.record);
    }
    return records;
}

}  // namespace connect4::arena
