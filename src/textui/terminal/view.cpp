#include "textui/terminal/view.hpp"

#include <fmt/format.h>

#include "textui/text.hpp"

namespace connect4 {

int View::askColumn(const Board& /*board*/) {
    Request request = awaitRequest();
    if (request.command != Command::DROP) throw Interrupted(request);
    return request.column;
}

bool View::confirm(const std::string& prompt, bool fallback) {
    const auto isYes = [](const std::string& answer) {
        const std::string lower = lowerCase(answer);
        if (lower == "y" || lower == "yes") return true;
        if (lower == "n" || lower == "no") return false;
        throw BadInput("answer y or n, not " + inQuotes(answer));
    };
    return isYes(ask({prompt + " (y/n)", fallback ? "y" : "n", isYes}));
}

int View::askNumber(const std::string& prompt, int fallback, int least, int most) {
    const auto read = [&](const std::string& answer) {
        return readInteger(answer, least, most, "the answer");
    };
    return read(
        ask({fmt::format("{} ({}-{})", prompt, least, most), std::to_string(fallback), read}));
}

}  // namespace connect4
