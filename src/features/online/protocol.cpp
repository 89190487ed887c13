#include "features/online/protocol.hpp"

#include <algorithm>
#include <array>

namespace connect4::online {
namespace {

/// In the order of Event::Kind.
constexpr auto EVENT_WORDS =
    std::to_array<std::string_view>({"move", "resign", "time", "undo", "draw", "hints", "rematch"});

bool namesSomeone(Event::Kind kind) {
    return kind <= Event::Kind::UNDO;
}

}  // namespace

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
    return Millis(number<Millis::rep>(0, TimeControl::LONGEST.count() * EventLog::FULL, "a time"));
}

std::size_t Words::count() {
    return number<std::size_t>(0, 2 * EventLog::FULL, "a count of events");
}

Role Words::role() {
    return either("host", "guest") ? Role::HOST : Role::GUEST;
}

Event Words::event() {
    const std::string_view word = next();
    const auto index = std::ranges::find(EVENT_WORDS, word) - EVENT_WORDS.begin();
    if (index == std::ssize(EVENT_WORDS)) throw BadInput(inQuotes(word) + " is not an event");
    Event event{static_cast<Event::Kind>(index)};
    if (namesSomeone(event.kind)) event.who = role();
    if (event.kind == Event::Kind::MOVE) {
        event.column = number(1, Rules::MAX_COLUMNS, "a column") - 1;
        event.took = time();
    }
    return event;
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

std::string textOf(const Event& event) {
    std::string text(EVENT_WORDS.at(static_cast<std::size_t>(event.kind)));
    if (namesSomeone(event.kind)) text += ' ' + textOf(event.who);
    if (event.kind != Event::Kind::MOVE) return text;
    return text + ' ' + std::to_string(event.column + 1) + ' ' + std::to_string(event.took.count());
}

std::string textOf(const Terms& terms) {
    const Rules& rules = terms.rules;
    return fmt::format("{} {} {} {} {} {} {} {}", terms.id, rules.columns(), rules.rows(),
                       rules.toConnect(), rules.diagonals() ? "yes" : "no",
                       lowerCase(nameOf(terms.hostSide)), terms.clock.start.count(),
                       terms.clock.increment.count());
}

std::string nameFrom(std::string_view text) {
    constexpr std::size_t LONGEST = 24;
    std::string name(text);
    std::ranges::replace_if(name, [](char c) { return c == '=' || c == ':'; }, ' ');
    name = printable(trimmed(name), LONGEST);
    // A friend called "You" could forge lines of one's own chat.
    return name.empty() || lowerCase(name) == "you" ? "Friend" : name;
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

std::string describeTime(Millis time) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(time).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string describeClock(const TimeControl& clock) {
    if (!clock.isOn()) return "none";
    const auto increment = std::chrono::ceil<std::chrono::seconds>(clock.increment).count();
    return describeTime(clock.start) + (increment > 0 ? fmt::format("+{}", increment) : "");
}

std::string describeTerms(const Terms& terms) {
    const std::string rules = terms.rules.describe();
    return terms.clock.isOn() ? rules + ", clock " + describeClock(terms.clock) : rules;
}

std::string describeOffer(const Event& offer, const EventLog& log) {
    switch (offer.kind) {
        case Event::Kind::DRAW: return "a draw";
        case Event::Kind::HINTS: return "hints and analysis for both";
        case Event::Kind::REMATCH: return "a rematch";
        default: return "an undo of " + nameOf(log.sideOf(offer.who)) + "'s last move";
    }
}

}  // namespace connect4::online
