// JSON: an object's members become facts, and one of Kaggle's episodes is played through.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

/// Not the ordered kind, which takes quadratic time over an object with many members.
using Document = nlohmann::json;

Document parseDocument(const std::string& text) {
    try {
        return Document::parse(text);
    } catch (const Document::parse_error& error) {
        if (error.byte > text.size()) throw BadInput("it is not valid, since it ends too soon");
        throw BadInput(
            fmt::format("it is not valid at character {}, {}", error.byte,
                        inQuotes(text.substr(std::max<std::size_t>(error.byte, 1) - 1, 12))));
    } catch (const Document::out_of_range&) {
        throw BadInput("it holds a number that is too large");
    }
}

const Document& member(const Document& object, const char* name) {
    static const Document NOTHING;
    return object.is_object() && object.contains(name) ? object[name] : NOTHING;
}

std::string textOf(const Document& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

/// The members of an inner object count as the outer one's if its name says that it holds the
/// position or the rules. Those of any other are only suspected of bearing on them.
void addFacts(const Document& object, bool isTrusted, Facts& facts) {
    static const std::set<std::string> CONTAINERS{
        "observation", "obs",    "state", "gamestate", "game",          "board",
        "position",    "config", "rules", "settings",  "configuration", "openspielgameparameters"};
    for (const auto& [name, value] : object.items()) {
        if (value.is_object()) {
            const std::string plain = plainName(name);
            if (!plain.ends_with("move"))
                addFacts(value, isTrusted && CONTAINERS.contains(plain), facts);
            continue;
        }
        Role role = roleOf(name);
        if (!isTrusted && role == Role::MOVER) role = Role::MAYBE_MOVER;
        if (!isTrusted && role >= Role::COLUMNS && role <= Role::DIAGONALS) role = Role::MAYBE_RULE;
        const bool isSuspected = role == Role::MAYBE_MOVER || role == Role::MAYBE_RULE;
        if (role != Role::NOTE && !value.is_null() && (isTrusted || isSuspected))
            facts.push_back({name, textOf(value), role});
    }
}

/// ConnectX shows the board to the first agent alone.
const Document& boardAt(const Document& step) {
    return member(member(step[0], "observation"), "board");
}

bool shows(const Document& cells, const Board& board) {
    const int columns = board.rules().columns();
    if (std::ssize(cells) != board.rules().squares()) return false;
    for (int at = 0; at < board.rules().squares(); ++at) {
        const auto side = board.sideAt({at % columns, board.rules().rows() - 1 - at / columns});
        if (cells[at] != (side ? 1 + static_cast<int>(*side) : 0)) return false;
    }
    return true;
}

Reading startOfEpisode(const Document& step, const Rules& rules) {
    const Document& cells = boardAt(step);
    if (!cells.is_array() || shows(cells, analysisBoard(rules))) return {analysisBoard(rules)};
    FormOptions options{{.rules = rules, .firstRow = FirstRow::TOP, .format = Format::ARRAY}};
    options.movers = {member(step[1], "status") == "ACTIVE" ? "2" : "1"};
    return readArray(cells.dump(), options);
}

/// -1 for anything but a number.
int columnOfAction(const Document& action) {
    const Document& column = action.is_object() ? member(action, "submission") : action;
    return column.is_primitive() ? numberIn(textOf(column)).value_or(-1) : -1;
}

/// Each step has an entry for each of the two agents. ConnectX gives the mover's column as its
/// `action`, and the Game Arena as its `submission`, which is -1 where an agent does not move.
Reading readEpisode(const Document& episode, FormOptions options) {
    const Document& steps = episode.is_array() ? episode : episode["steps"];
    for (const Document& step : steps) {
        if (!step.is_array() || step.size() != 2) throw BadInput("a step does not hold two agents");
    }
    if (steps.empty()) throw BadInput("it has no steps");
    options.start = startOfEpisode(steps[0], options.rules);
    Board board = options.start->asDrawn.value_or(options.start->board);
    std::vector<std::string> moves;
    std::string remark;
    for (std::size_t step = 1; step < steps.size() && !board.isOver(); ++step) {
        const Document& others = member(
            member(steps[step][indexOf(opponentOf(board.sideToMove()))], "action"), "submission");
        if (others.is_number() && others != -1)
            throw BadInput(fmt::format("the action of step {} is out of turn", step));
        const Document& action = member(steps[step][indexOf(board.sideToMove())], "action");
        if (member(action, "submission") == -1) continue;
        const int number = columnOfAction(action);
        if (board.isLegal(number)) {
            board.drop(number);
            moves.emplace_back(1, static_cast<char>('a' + number));
        } else if (step + 1 == steps.size()) {
            remark = fmt::format("the episode ends with an agent's failure to make move {}",
                                 moves.size() + 1);
        } else {
            throw BadInput(fmt::format("the action of step {} is not a legal column", step));
        }
    }
    const Document& history = member(member(episode, "info"), "actionHistory");
    const Document& last = boardAt(steps.back());
    if ((history.is_array() && history.size() != moves.size()) ||
        (last.is_array() && !shows(last, board)))
        throw BadInput("its actions do not lead to the position that it ends with");
    Reading reading = playMoves(moves, options);
    if (!remark.empty()) reading.remark = remark;
    return reading;
}

Entry entryOf(std::size_t line, const std::string& text, Document document) {
    Entry entry{.line = line, .text = text.substr(0, Entry::MAX_TEXT_BYTES), .form = "JSON"};
    if (document.is_object()) addFacts(document, true, entry.facts);
    if (!document.is_array() && !member(document, "steps").is_array()) return entry;

    const Document& teams = member(member(document, "info"), "TeamNames");
    if (teams.is_array() && teams.size() == 2) {
        entry.facts.push_back({"red", textOf(teams[0])});
        entry.facts.push_back({"black", textOf(teams[1])});
    }
    entry.form = "an episode from Kaggle";
    entry.read = std::bind_front(readEpisode, std::move(document));
    return entry;
}

}  // namespace

bool isJson(std::string_view text) {
    const std::size_t inside = text.find_first_not_of("[ \t\n");
    if (inside == std::string_view::npos || text[inside] != '{') return false;
    // In C and Java an array has braces too, but no colon follows its first string.
    const std::string_view rest = trimmed(text.substr(inside + 1), " \t\n");
    if (rest.starts_with('}')) return true;
    const std::size_t end = rest.find_first_of("\"'") == 0 ? rest.find(rest[0], 1) : 0;
    return end == std::string_view::npos ||
           (end > 0 && trimmed(rest.substr(end + 1)).starts_with(':'));
}

std::vector<Entry> entriesOfJson(std::size_t line, const std::string& text) {
    Document document;
    try {
        document = readAs("JSON", [&] { return parseDocument(text); });
    } catch (const BadInput& error) {
        return {refusedEntry(line, text.substr(0, Entry::MAX_TEXT_BYTES), error.what())};
    }
    if (!document.is_array() || document.empty() || document[0].is_array())
        return {entryOf(line, text, std::move(document))};
    std::vector<Entry> entries;
    for (Document& item : document) entries.push_back(entryOf(line, "", std::move(item)));
    return entries;
}

}  // namespace connect4
