#include "features/arena/tournament/games_file.hpp"

#include <map>
#include "board/text/notation.hpp"
#include "player/support/errors.hpp"
#include "textui/storage/game_file.hpp"

namespace connect4::arena {
namespace {

constexpr int GAMES_VERSION = 2;
constexpr std::string_view RULE_KEYS = "columns rows connect diagonals movetime";
constexpr std::string_view TERM_KEYS = "bots games openings schedule seed";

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

/// With the characters escaped that would end a name.
std::string escapedName(std::string_view name) {
    std::string value;
    for (const char c : escaped(name))
        value += c == '=' ? "%3D" : c == ':' ? "%3A" : std::string{c};
    return value;
}

PlayerSpec playerInValue(std::string_view text, const Rules& rules) {
    const std::size_t end = text.find_first_of("=:");
    if (end == std::string_view::npos || text[end] == ':') return storedPlayer(text, rules);
    PlayerSpec player = storedPlayer(text.substr(end + 1), rules);
    player.name = asName(unescaped(text.substr(0, end)));
    return player;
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

/// Version 1 numbered each pair's first game, then each pair's second, and so on, and drew the
/// seeds from the pair's place in that order.
void addVersion1Details(ScheduledGame& game, const GamesFile& file) {
    const auto numberIn = [](std::string_view term) {
        return parseInteger<std::uint64_t>(takeWord(term)).value_or(1);
    };
    std::map<std::string, std::string> terms = file.terms;
    const std::size_t count = file.players.size();
    const std::size_t pairs = terms["schedule"] == "gauntlet" ? count - 1 : count * (count - 1) / 2;
    game.round = std::min<std::size_t>((game.number - 1) / pairs, MAX_GAMES - 1);
    const std::uint64_t key = (game.number - 1) % pairs * ((numberIn(terms["games"]) + 1) / 2);
    const Schedule schedule{.seed = numberIn(terms["seed"])};
    game.seeds = schedule.game({.key = key, .fromStart = true}, game.round).seeds;
    if (game.record.stolen) std::swap(game.seeds[0], game.seeds[1]);
}

std::size_t takePlayer(std::string_view& text, const GamesFile& file) {
    return takeNumber(text, 1, file.players.size(), "a player's number") - 1;
}

ScheduledGame gameIn(std::string_view text, const GamesFile& file) {
    ScheduledGame game{{.rules = file.rules, .moveTime = file.moveTime}};
    GameRecord& record = game.record;
    game.number = takeNumber(text, 1, INT32_MAX, "the game's number");
    for (std::size_t& player : game.players) player = takePlayer(text, file);
    if (game.players[0] == game.players[1]) throw BadInput("a player cannot play itself");
    std::string_view given = takeWord(text);
    const Board board = Notation(record.rules).play(analysisBoard(record.rules), takeWord(text));
    record.moves = board.moves();
    record.given = takeNumber(given, 0, record.moves.size(), "the moves given");

    record.stolen = !record.moves.empty() && takeIf(text, "stolen");
    // Older files do not count a stolen disc as given.
    if (record.stolen) record.given = std::max<std::size_t>(record.given, 1);
    const std::string result = lowerCase(takeWord(text));
    file.version == 1 ? addVersion1Details(game, file) : takeDetails(text, game);
    if (!board.isOver()) {
        if (!takeIf(text, "forfeit") || text.empty())
            throw BadInput("the game is not over, and no forfeit is given with its cause");
        record.forfeit = printable(unescaped(std::exchange(text, "")), Forfeit::LONGEST_CAUSE);
    }
    if (result != winnerWord(record)) {
        throw BadInput(fmt::format("the result is given as {}, but the moves make it \"{}\"",
                                   inQuotes(result), winnerWord(record)));
    }
    if (!text.empty()) throw BadInput("expected nothing after the result, not " + inQuotes(text));
    return game;
}

/// A file with only its rules, its move time and its terms.
GamesFile settingsIn(const std::vector<Field>& fields) {
    const auto only = [&](const std::string& key) -> const Field& {
        if (std::ranges::count(fields, key, &Field::key) != 1)
            throw BadInput("there must be one \"" + key + ":\" line");
        return *std::ranges::find(fields, key, &Field::key);
    };
    GamesFile file{
        fromInput<Rules>(only("columns").number(Rules::MIN_COLUMNS, Rules::MAX_COLUMNS),
                         only("rows").number(Rules::MIN_ROWS, Rules::MAX_ROWS),
                         only("connect").number(Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT),
                         only("diagonals").yesOrNo()),
        std::chrono::milliseconds(only("movetime").number(0, MAX_MOVE_TIME))};
    for (const Field& field : fields) {
        if (isAmong(field.key, TERM_KEYS)) file.terms[field.key] = unescaped(only(field.key).value);
    }
    return file;
}

void addField(GamesFile& file, const std::string& key, std::string_view text) {
    if (key == "game") {
        const ScheduledGame game = gameIn(text, file);
        if (!file.games.emplace(game.number, game).second)
            throw BadInput(fmt::format("game {} is given twice", game.number));
    } else if (key == "player") {
        if (takeWord(text) != std::to_string(file.players.size() + 1))
            throw BadInput(fmt::format("expected player {} here", file.players.size() + 1));
        if (file.version == 1) file.field.insert(file.players.size());
        file.players.push_back({playerInValue(text, file.rules)});
    } else if (key == "contents") {
        StoredPlayer& player = file.players.at(takePlayer(text, file));
        if (text.size() != 64 || !trimmed(text, "0123456789abcdef").empty())
            throw BadInput("expected a SHA-256 in hexadecimal");
        player.contents = text;
    } else if (key == "field") {
        for (file.field.clear(); !text.empty();) file.field.insert(takePlayer(text, file));
    } else if (key == "connect4") {
        // The first line comes again where a later release has gone on with the file.
        if (!takeIf(text, "games")) throw BadInput("expected \"connect4 games\"");
        file.version = readInteger(text, 1, GAMES_VERSION, "the version");
    } else if (!isAmong(key, RULE_KEYS) && !isAmong(key, TERM_KEYS)) {
        throw BadInput(inQuotes(key) + " is not part of a file of games");
    }
    if (file.field.size() > MAX_ENTRANTS) throw BadInput("there are too many players");
}

/// The players whose games count, by their places. Their names tell them apart, and are such as a
/// saved game can hold.
std::map<std::size_t, PlayerSpec> playersToShow(const GamesFile& file) {
    std::vector<PlayerSpec> field;
    field.reserve(file.field.size());
    for (const std::size_t place : file.field) field.push_back(file.players[place].spec);
    const std::vector<std::string> labels = distinctLabels(field);
    std::map<std::size_t, PlayerSpec> players;
    for (const std::size_t place : file.field) {
        PlayerSpec player = file.players[place].spec;
        const std::string label = player.label();
        if (std::ranges::count(field, label, &PlayerSpec::label) > 1) {
            // Room is left for "..." and for the longest number in brackets.
            player.name = printable(label, PlayerSpec::LONGEST_NAME - 12) +
                          labels[players.size()].substr(label.size());
        }
        std::ranges::replace_if(player.name, [](char c) { return c == '=' || c == ':'; }, '_');
        players[place] = player;
    }
    return players;
}

}  // namespace

std::string textOfSettings(const GamesFile& file) {
    std::string text = fmt::format("connect4 games {}\n{}movetime: {}\n", GAMES_VERSION,
                                   linesOfRules(file.rules), file.moveTime.count());
    for (const auto& [key, value] : file.terms) text += key + ": " + escaped(value) + '\n';
    return text;
}

std::string textOfPlayers(const GamesFile& file, const std::vector<StoredPlayer>& known) {
    std::string text = file.version == 1 ? fmt::format("connect4 games {}\n", GAMES_VERSION) : "";
    for (std::size_t i = 0; i < file.players.size(); ++i) {
        auto [spec, contents] = file.players[i];
        const std::string name = escapedName(std::exchange(spec.name, ""));
        const std::string line = fmt::format("player: {} {}{}{}\n", i + 1, name,
                                             name.empty() ? "" : "=", escaped(spec.toString()));
        if (line.size() > LineReader::MAX_LINE_BYTES)
            throw BadInput(inQuotes(line) + " is too long to be saved");
        if (i >= known.size()) text += line;
        if (contents != (i < known.size() ? known[i].contents : ""))
            text += fmt::format("contents: {} {}\n", i + 1, contents);
    }
    text += "field:";
    for (const std::size_t place : file.field) text += ' ' + std::to_string(place + 1);
    return text + '\n';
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

    // Escaping can make a text twelve times as long.
    for (std::size_t longest = Forfeit::LONGEST_CAUSE;; longest /= 2) {
        const std::string whole = line + " forfeit " + escaped(printable(record.forfeit, longest));
        if (whole.size() <= LineReader::MAX_LINE_BYTES) return whole + '\n';
    }
}

GamesFile parseGamesFile(std::vector<TextLine> lines) {
    for (TextLine& line : lines) {
        if (line.tooLong) throw line.error(LineReader::tooLongMessage());
        line.text = std::string(withoutComment(line.text));
    }
    if (!hasHeader(lines)) throw BadInput("this is not a file of games");
    GamesFile file = settingsIn(readFields(lines, "games", GAMES_VERSION));
    for (const TextLine& line : lines) {
        if (isBlank(line.text)) continue;
        const Field field = fieldOf(line);
        field.readWith([&](const std::string& text) { addField(file, field.key, text); });
    }
    return file;
}

std::map<int, GameRecord> readGamesFile(const TextLine& first, LineReader& rest) {
    std::vector<TextLine> lines{first};
    while (!rest.hasEnded()) lines.push_back(rest.next().value_or(TextLine{}));
    GamesFile file;
    try {
        file = parseGamesFile(lines);
    } catch (const BadInput&) {
        lines.pop_back();  // it follows the last line break, so a kill may have cut it off
        file = parseGamesFile(lines);
    }
    const std::map<std::size_t, PlayerSpec> players = playersToShow(file);
    std::map<int, GameRecord> records;
    for (auto& [number, game] : file.games) {
        const auto [red, black] = game.players;
        if (!players.contains(red) || !players.contains(black)) continue;
        game.record.players = {players.at(red), players.at(black)};
        records[static_cast<int>(number)] = std::move(game.record);
    }
    return records;
}

}  // namespace connect4::arena
