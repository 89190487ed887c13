#include "features/online/protocol.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace connect4::friends {
namespace {

/// Each in the order of its enum.
constexpr auto ENTRY_WORDS =
    std::to_array<std::string_view>({"move", "resign", "time", "undo", "draw", "hints", "rematch"});
constexpr auto REFUSAL_WORDS =
    std::to_array<std::string_view>({"stranger", "version", "code", "busy", "replaced", "breach"});

bool namesSomeone(Entry::Kind kind) {
    return kind <= Entry::Kind::UNDO;
}

}  // namespace

std::vector<std::string> LineCutter::feed(std::string_view bytes) {
    std::vector<std::string> lines;
    for (const char byte : bytes) {
        if (hasOverflowed()) break;
        if (byte != '\n') {
            partial_ += byte;
            continue;
        }
        if (partial_.ends_with('\r')) partial_.pop_back();
        lines.push_back(std::exchange(partial_, ""));
    }
    return lines;
}

std::string_view Words::next() {
    rest_ = rest();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_.remove_prefix(word.size());
    return word;
}

bool Words::either(std::string_view first, std::string_view second) {
    const std::string_view word = next();
    if (word == first || word == second) return word == first;
    throw BadInput(inQuotes(word) + " is not " + std::string(first) + " or " + std::string(second));
}

Millis Words::time() {
    // Increments may add up to more than the time at the start.
    return Millis(number<Millis::rep>(0, TimeControl::LONGEST.count() * Ledger::FULL, "a time"));
}

std::size_t Words::count() {
    return number<std::size_t>(0, 2 * Ledger::FULL, "a count of entries");
}

Role Words::role() {
    return either("host", "guest") ? Role::HOST : Role::GUEST;
}

Entry Words::entry() {
    const std::string_view word = next();
    const auto index = std::ranges::find(ENTRY_WORDS, word) - ENTRY_WORDS.begin();
    if (index == std::ssize(ENTRY_WORDS)) throw BadInput(inQuotes(word) + " is not an entry");
    Entry entry{static_cast<Entry::Kind>(index)};
    if (namesSomeone(entry.kind)) entry.who = role();
    if (entry.kind == Entry::Kind::MOVE) {
        entry.column = number(1, Rules::MAX_COLUMNS, "a column") - 1;
        entry.took = time();
    }
    return entry;
}

Terms Words::terms() {
    Terms terms{number<std::uint64_t>(1, UINT64_MAX, "the id")};
    const int columns = number(Rules::MIN_COLUMNS, Rules::MAX_COLUMNS, "the columns");
    const int rows = number(Rules::MIN_ROWS, Rules::MAX_ROWS, "the rows");
    const int toConnect = number(Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT, "the line");
    terms.rules = fromInput<Rules>(columns, rows, toConnect, either("yes", "no"));
    terms.hostSide = either("red", "black") ? Side::RED : Side::BLACK;
    const Millis::rep longest = TimeControl::LONGEST.count();
    terms.clock.start = Millis(number<Millis::rep>(0, longest, "the clock"));
    terms.clock.increment =
        Millis(number<Millis::rep>(0, terms.clock.isOn() ? longest : 0, "the increment"));
    return terms;
}

std::string textOf(Role role) {
    return role == Role::HOST ? "host" : "guest";
}

std::string textOf(const Entry& entry) {
    std::string text(ENTRY_WORDS.at(static_cast<std::size_t>(entry.kind)));
    if (namesSomeone(entry.kind)) text += ' ' + textOf(entry.who);
    if (entry.kind != Entry::Kind::MOVE) return text;
    return text + ' ' + std::to_string(entry.column + 1) + ' ' + std::to_string(entry.took.count());
}

std::string textOf(const Terms& terms) {
    const Rules& rules = terms.rules;
    std::string text = std::to_string(terms.id);
    for (const int number : {rules.columns(), rules.rows(), rules.toConnect()}) {
        text += ' ' + std::to_string(number);
    }
    return text + (rules.diagonals() ? " yes " : " no ") + lowerCase(nameOf(terms.hostSide)) + ' ' +
           std::to_string(terms.clock.start.count()) + ' ' +
           std::to_string(terms.clock.increment.count());
}

std::string lineOf(const Hello& hello) {
    return "connect4 " + std::to_string(PROTOCOL_VERSION) + " join " + hello.code + ' ' +
           std::to_string(hello.id) + ' ' + hello.name + '\n';
}

std::string lineOf(Refusal refusal) {
    return "refused " + std::string(REFUSAL_WORDS.at(static_cast<std::size_t>(refusal))) + '\n';
}

std::optional<Hello> readHello(std::string_view line, Refusal& refusal) {
    Words words(line);
    refusal = Refusal::STRANGER;
    if (words.next() != "connect4") return std::nullopt;
    if (parseInteger<int>(words.next()) != PROTOCOL_VERSION) {
        refusal = Refusal::VERSION;
        return std::nullopt;
    }
    if (words.next() != "join") return std::nullopt;
    const std::string code = lowerCase(words.next());
    const std::optional<std::uint64_t> id = parseInteger<std::uint64_t>(words.next());
    return id ? std::optional(Hello{code, *id, nameFrom(words.rest())}) : std::nullopt;
}

Refusal refusalNamed(std::string_view word) {
    const auto index = std::ranges::find(REFUSAL_WORDS, word) - REFUSAL_WORDS.begin();
    return index < std::ssize(REFUSAL_WORDS) ? static_cast<Refusal>(index) : Refusal::STRANGER;
}

std::string nameFrom(std::string_view text) {
    constexpr std::size_t LONGEST = 24;
    std::string name(text);
    std::ranges::replace_if(name, [](char c) { return c == '=' || c == ':'; }, ' ');
    name = printable(trimmed(name), LONGEST);
    // "You" would pass a line of chat off as one's own.
    return name.empty() || lowerCase(name) == "you" ? "Friend" : name;
}

std::string readCode(std::string_view text) {
    constexpr std::size_t LONGEST = 64;
    const auto fits = [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_'; };
    if (text.empty() || text.size() > LONGEST || !std::ranges::all_of(text, fits) ||
        text[0] == '-') {
        throw BadInput(
            "a code is up to 64 letters and digits, perhaps with - or _ among them, not " +
            inQuotes(text));
    }
    return lowerCase(text);
}

TimeControl readTimeControl(std::string_view text) {
    const auto takeSeconds = [&](char mark, int most, const std::string& what) {
        const std::size_t at = text.find(mark);
        if (at == std::string_view::npos) return std::chrono::seconds(0);
        const int seconds = readInteger(text.substr(at + 1), 0, most, what);
        text = text.substr(0, at);
        return std::chrono::seconds(seconds);
    };
    TimeControl clock{.increment = takeSeconds('+', 600, "the seconds that a move adds")};
    clock.start = takeSeconds(':', 59, "the clock's seconds");
    clock.start += std::chrono::minutes(readInteger(text, 0, 599, "the clock's minutes"));
    if (!clock.isOn()) throw BadInput("a clock needs at least a second, as in 0:30 or 5+3");
    return clock;
}

}  // namespace connect4::friends
