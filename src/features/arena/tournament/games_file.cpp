#include "features/arena/tournament/games_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "board/text/notation.hpp"
#include "features/formats/position_line.hpp"
#include "textui/text.hpp"
#include "player/support/errors.hpp"
#include "textui/storage/game_file.hpp"
#include "features/arena/tournament/roster.hpp"

namespace connect4 {
namespace {

constexpr int GAMES_VERSION = 1;
constexpr auto SETTING_KEYS =
    std::to_array<std::string_view>({"columns", "rows", "connect", "diagonals", "movetime"});
constexpr auto TERM_KEYS =
    std::to_array<std::string_view>({"bots", "games", "openings", "schedule", "seed"});

/// Removes and returns the first word.
std::string_view takeWord(std::string_view& text) {
    constexpr std::string_view GAPS = " \t,;";
    const std::string_view word = text.substr(0, text.find_first_of(GAPS));
    text.remove_prefix(std::min(text.find_first_not_of(GAPS, word.size()), text.size()));
    return word;
}

std::string winnerWord(const GameRecord& game) {
    const std::optional<Side> winner = game.winner();
    return winner ? lowerCase(nameOf(*winner)) : "draw";
}

/// A roster's names may hold the two characters that would end a name.
std::string playerValue(PlayerSpec player) {
    std::string name;
    for (const char c : escaped(std::exchange(player.name, ""))) {
        name += c == '=' || c == ':' ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string{c};
    }
    return (name.empty() ? "" : name + '=') + escaped(player.toString());
}

PlayerSpec playerInValue(std::string_view text, std::size_t number, const Rules& rules) {
    if (takeWord(text) != std::to_string(number)) {
        throw BadInput(fmt::format("expected player {} here", number));
    }
    const std::size_t end = text.find_first_of("=:");
    if (end == std::string_view::npos || text[end] == ':') return storedPlayer(text, rules);
    return withName(storedPlayer(text.substr(end + 1), rules), unescaped(text.substr(0, end)));
}

/// A line end in UTF-16 has a zero byte.
bool endsInMidLine(std::istream& in) {
    in.clear();
    const int last = in.seekg(-1, std::ios::end).get();
    return in && last != '\n' && last != '\r' && last != '\0';
}

}  // namespace

std::string textOfHeader(const GamesHeader& header) {
    std::string text = fmt::format("connect4 games {}\n{}movetime: {}\n", GAMES_VERSION,
                                   linesOfRules(header.rules), header.moveTime.count());
    const auto addLine = [&](const std::string& line) {
        if (line.size() > LineReader::MAX_LINE_BYTES) {
            throw BadInput(inQuotes(line) + " is too long to be saved");
        }
        text += line + '\n';
    };
    for (std::size_t i = 0; i < header.players.size(); ++i) {
        addLine(fmt::format("player: {} {}", i + 1, playerValue(header.players[i])));
    }
    for (const auto& [key, value] : header.terms) addLine(key + ": " + escaped(value));
    return text;
}

std::string lineOfGame(const ScheduledGame& game) {
    const GameRecord& record = game.record;
    std::string line =
        fmt::format("game: {} {} {} {} {} {}{}", game.number + 1, game.players[0] + 1,
                    game.players[1] + 1, record.given, Notation(record.rules).moves(record.moves),
                    game.stolen ? "stolen " : "", winnerWord(record));
    if (record.forfeit.empty()) return line + '\n';
    line += " forfeit ";
    std::string cause = escaped(printable(record.forfeit, Forfeit::LONGEST_CAUSE));
    if (line.size() + cause.size() > LineReader::MAX_LINE_BYTES) {
        constexpr std::size_t ALWAYS_FITS = 300;
        cause = escaped(printable(record.forfeit, ALWAYS_FITS));
    }
    return line + cause + '\n';
}

std::optional<ScheduledGame> GamesParser::take(TextLine line) {
    if (line.tooLong) throw line.error(LineReader::tooLongMessage());
    line.text = std::string(withoutComment(line.text));
    if (isBlank(line.text)) return std::nullopt;
    if (!std::exchange(begun_, true)) {
        readFields({line}, "games", GAMES_VERSION);
        return std::nullopt;
    }
    const Field field = fieldOf(line);
    if (field.key != "game") {
        keepForHeader(field);
        return std::nullopt;
    }
    header();
    return field.readWith([&](const std::string& text) { return gameIn(text); });
}

void GamesParser::keepForHeader(const Field& field) {
    if (header_) throw field.line.error("expected a game, not " + inQuotes(field.line.text));
    if (field.key == "player") {
        if (playerFields_.size() == MAX_ENTRANTS) {
            throw field.line.error(fmt::format("there are more than {} players", MAX_ENTRANTS));
        }
        playerFields_.push_back(field);
    } else if (std::ranges::count(SETTING_KEYS, field.key) == 0 &&
               std::ranges::count(TERM_KEYS, field.key) == 0) {
        throw field.line.error(inQuotes(field.key) + " is not part of a file of games");
    } else if (!fields_.emplace(field.key, field).second) {
        throw field.line.error(inQuotes(field.key) + " is given twice");
    }
}

const GamesHeader& GamesParser::header() {
    if (header_) return *header_;
    if (!begun_) throw BadInput("this is not a file of games");
    const auto field = [&](const std::string& key) -> const Field& {
        if (!fields_.contains(key)) throw BadInput("there is no \"" + key + ":\" line");
        return fields_.at(key);
    };
    GamesHeader header{
        fromInput<Rules>(field("columns").number(Rules::MIN_COLUMNS, Rules::MAX_COLUMNS),
                         field("rows").number(Rules::MIN_ROWS, Rules::MAX_ROWS),
                         field("connect").number(Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT),
                         field("diagonals").yesOrNo()),
        std::chrono::milliseconds(field("movetime").number(0, MAX_MOVE_TIME))};
    for (const auto& [key, term] : fields_) {
        if (std::ranges::count(TERM_KEYS, key) > 0) header.terms[key] = unescaped(term.value);
    }
    for (const Field& player : playerFields_) {
        header.players.push_back(player.readWith([&](const std::string& text) {
            return playerInValue(text, header.players.size() + 1, header.rules);
        }));
    }
    if (header.players.size() < 2) throw BadInput("there are not two \"player:\" lines");
    return header_.emplace(std::move(header));
}

ScheduledGame GamesParser::gameIn(std::string_view text) {
    const GamesHeader& known = header();
    const auto takeNumber = [&](std::size_t least, std::size_t most, const std::string& what) {
        return readInteger(takeWord(text), least, most, what);
    };
    ScheduledGame game{{{.rules = known.rules, .moveTime = known.moveTime}}};
    GameRecord& record = game.record;
    game.number = takeNumber(1, INT32_MAX, "the game's number") - 1;
    for (const Side side : BOTH_SIDES) {
        const std::size_t player = takeNumber(1, known.players.size(), nameOf(side)) - 1;
        game.players.at(indexOf(side)) = player;
        record.players.at(indexOf(side)) = known.players[player];
    }
    if (game.players[0] == game.players[1]) throw BadInput("a player cannot play itself");
    const std::string_view given = takeWord(text);
    const Board board = Notation(known.rules).play(analysisBoard(known.rules), takeWord(text));
    record.moves = board.moves();
    record.given = readInteger<std::size_t>(given, 0, record.moves.size(), "the moves given");

    std::string result = lowerCase(takeWord(text));
    game.stolen = result == "stolen" && !record.moves.empty();
    if (game.stolen) result = lowerCase(takeWord(text));
    if (!board.isOver()) {
        if (lowerCase(takeWord(text)) != "forfeit" || text.empty()) {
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

GamesHeader readGames(std::istream& in, const GameSink& onGame) {
    LineReader reader(in);
    GamesParser parser;
    while (const std::optional<TextLine> line = reader.next()) {
        std::optional<ScheduledGame> game;
        try {
            game = parser.take(*line);
        } catch (const BadInput&) {
            const std::string start = line->text.substr(0, line->text.find(' '));
            const bool mayBeAGame = !start.empty() && std::string_view("game:").starts_with(start);
            if (!mayBeAGame || reader.next() || !endsInMidLine(in)) throw;
        }
        if (game) onGame(*game);
    }
    return parser.header();
}

GamesHeader readGames(const std::filesystem::path& path, const GameSink& onGame) {
    return readStream(path, [&](std::istream& in) { return readGames(in, onGame); });
}

bool isGamesFile(const std::filesystem::path& path) {
    // A pipe could not be read a second time.
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path, unknown)) return false;
    std::ifstream file = openForReading(path);
    LineReader reader(file);
    while (std::optional<TextLine> line = reader.next()) {
        line->text = lowerCase(withoutComment(line->text));
        if (isBlank(line->text) && !line->tooLong) continue;
        return hasHeader({*line}) && fieldOf(*line).value.starts_with("games");
    }
    return false;
}

GameRecord loadNumberedGame(const std::filesystem::path& path, std::optional<int> number) {
    std::optional<ScheduledGame> found;
    std::size_t games = 0;
    readGames(path, [&](const ScheduledGame& game) {
        ++games;
        const bool isEarlier = !found || game.number < found->number;
        if (isEarlier && (!number || std::cmp_equal(game.number + 1, *number))) found = game;
    });
    if (!found) {
        throw BadInput(fmt::format("{}: there is no game {} among its {}", shown(path),
                                   number.value_or(1), games));
    }
    GameRecord& record = found->record;
    record.given = found->movesNotChosen();
    // It may now be saved as a single game, where these would end the name.
    for (PlayerSpec& player : record.players) {
        std::ranges::replace_if(player.name, [](char c) { return c == '=' || c == ':'; }, '_');
    }
    return record;
}

}  // namespace connect4
