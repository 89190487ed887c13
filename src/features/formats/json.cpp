// JSON: an object's members become facts, and the steps of one of Kaggle's episodes become moves.
#include <nlohmann/json.hpp>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

/// Not the ordered kind, which takes quadratic time over an object with many members.
using Document = nlohmann::json;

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
    constexpr std::string_view CONTAINERS =
        "observation obs state gamestate game board position config configuration rules settings "
        "openspielgameparameters";
    for (const auto& [name, value] : object.items()) {
        if (value.is_object() && !plainName(name).ends_with("move"))
            addFacts(value, isTrusted && isListed(plainName(name), CONTAINERS), facts);
        Role role = value.is_object() || value.is_null() ? Role::NOTE : roleOf(name);
        if (!isTrusted && role == Role::MOVER) role = Role::MAYBE_MOVER;
        if (!isTrusted && role >= Role::COLUMNS && role <= Role::DIAGONALS) role = Role::MAYBE_RULE;
        if (isTrusted ? role != Role::NOTE : role == Role::MAYBE_MOVER || role == Role::MAYBE_RULE)
            facts.push_back({name, textOf(value), role});
    }
}

/// Each step has an entry for each of the two agents. ConnectX gives the mover's column as its
/// `action`, and the Game Arena as its `submission`, which is -1 where an agent does not move.
std::vector<std::string> movesOfSteps(const Document& steps, std::size_t firstMover) {
    std::vector<std::string> moves;
    for (std::size_t step = 1; step < steps.size(); ++step) {
        const std::size_t mover = (firstMover + moves.size()) % 2;
        const Document& others = member(member(steps[step][1 - mover], "action"), "submission");
        if (others.is_number() && others != -1)
            throw BadInput(fmt::format("the action of step {} is out of turn", step));
        const Document& action = member(steps[step][mover], "action");
        if (member(action, "submission") == -1) continue;
        const std::string text = textOf(action.is_object() ? member(action, "submission") : action);
        const int column = numberIn(text).value_or(-1);
        const bool isColumn = column >= 0 && column < Rules::MAX_COLUMNS;
        moves.push_back(isColumn ? fmt::format("{:c}", 'a' + column) : "no column");
    }
    return moves;
}

Reading readEpisode(const std::string& firstBoard, std::size_t firstMover,
                    std::vector<std::string> moves, FormOptions options) {
    const FormOptions ofStart{{options.rules, false, {firstMover == 0 ? "1" : "2"}, FirstRow::TOP}};
    const Reading start = readLine(firstBoard, ofStart);
    options.start = &start;
    if (auto whole = tryToRead([&] { return playMoves(moves, options); })) return *whole;
    if (!moves.empty()) moves.pop_back();
    Reading reading = playMoves(moves, options);
    reading.remark =
        fmt::format("the episode ends with a failure to make move {}", moves.size() + 1);
    return reading;
}

void addEpisode(const Document& episode, const Document& steps, Entry& entry) {
    entry.context = "read as an episode from Kaggle";
    const auto isStep = [](const Document& step) { return step.is_array() && step.size() == 2; };
    if (steps.empty() || !std::all_of(steps.begin(), steps.end(), isStep))
        throw BadInput("it needs steps that each hold two agents");
    // ConnectX shows the board to the first agent alone.
    const Document& first = member(member(steps.front()[0], "observation"), "board");
    const Document& last = member(member(steps.back()[0], "observation"), "board");
    if (last.is_array()) entry.facts.push_back({"board", last.dump()});
    const Document& teams = member(member(episode, "info"), "TeamNames");
    if (isStep(teams))
        append(entry.facts, {{"red", textOf(teams[0])}, {"black", textOf(teams[1])}});

    const std::size_t mover = first.is_array() && member(steps[0][1], "status") == "ACTIVE" ? 1 : 0;
    entry.read = std::bind_front(readEpisode, first.is_array() ? first.dump() : "start", mover,
                                 movesOfSteps(steps, mover));
}

Entry entryOf(Entry entry, const Document& document) {
    if (document.is_object()) addFacts(document, true, entry.facts);
    const Document& steps = document.is_array() ? document : member(document, "steps");
    try {
        if (steps.is_array()) addEpisode(document, steps, entry);
    } catch (const BadInput& error) {
        entry.refuse(error.what());
    }
    return entry;
}

}  // namespace

bool isJson(std::string_view text) {
    const std::size_t inside = text.find_first_not_of("[ \t\n");
    if (inside == std::string_view::npos || text[inside] != '{') return false;
    // In C and Java an array has braces too, but no colon follows its first string.
    const std::string_view rest = trimmed(text.substr(inside + 1), " \t\n");
    if (rest.find_first_of("\"'") != 0) return rest.starts_with('}');
    const std::size_t end = rest.find(rest[0], 1);
    return end == std::string_view::npos || trimmed(rest.substr(end + 1)).starts_with(':');
}

void cutJson(const Entry& whole, const UseEntry& use) {
    Entry entry{whole.line, whole.text.substr(0, 200), {}, "read as JSON"};
    Document document;
    try {
        document = Document::parse(whole.text);
    } catch (const Document::exception& error) {
        const std::string_view cause = error.what();  // after the library's [code]
        entry.refuse("it is not valid: " + printable(cause.substr(cause.find(' ') + 1), 160));
    }
    if (document.is_array() && !document.empty() && !document[0].is_array()) {
        entry.text.clear();
        for (const Document& item : document) use(entryOf(entry, item));
    } else {
        use(entryOf(entry, document));
    }
}

}  // namespace connect4
