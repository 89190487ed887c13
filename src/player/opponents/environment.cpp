#include "player/opponents/environment.hpp"

#include <cstdlib>

#include "board/text/words.hpp"

namespace connect4 {

std::vector<std::string> BotEnvironment::variables() const {
    using std::to_string;
    // A seed of 31 bits fits the integers of every language.
    return {"CONNECT4_COLUMNS=" + to_string(rules.columns()),
            "CONNECT4_ROWS=" + to_string(rules.rows()),
            "CONNECT4_CONNECT=" + to_string(rules.toConnect()),
            "CONNECT4_DIAGONALS=" + to_string(rules.diagonals() ? 1 : 0),
            "CONNECT4_MOVETIME=" + to_string(moveTime.count()),
            "CONNECT4_SEED=" + to_string(seed & INT32_MAX)};
}

std::optional<BotEnvironment> botEnvironment() {
    if (std::getenv("CONNECT4_COLUMNS") == nullptr) return std::nullopt;
    const auto number = [](const char* name, int fallback) {
        const char* value = std::getenv(name);
        if (value == nullptr) return fallback;
        if (const int given = parseInteger<int>(value).value_or(-1); given >= 0) return given;
        throw BadInput(std::string(name) + " must be a whole number, not " + asciiExcerpt(value));
    };
    return BotEnvironment{
        fromInput<Rules>(number("CONNECT4_COLUMNS", NUM_COLUMNS), number("CONNECT4_ROWS", NUM_ROWS),
                         number("CONNECT4_CONNECT", NUM_TO_CONNECT),
                         number("CONNECT4_DIAGONALS", 1) != 0),
        std::chrono::milliseconds(number("CONNECT4_MOVETIME", 0)),
        static_cast<std::uint64_t>(number("CONNECT4_SEED", 0))};
}

}  // namespace connect4
