#include "textui/terminal/view.hpp"

#include <fmt/format.h>

#include <utility>

#include "textui/text.hpp"

namespace connect4 {

bool isSamePosition(const Board& a, const Board& b) {
    if (a.rules() != b.rules() || a.moves() != b.moves()) return false;
    for (int row = 0; row < a.rules().rows(); ++row) {
        for (int column = 0; column < a.rules().columns(); ++column) {
            if (a.sideAt({column, row}) != b.sideAt({column, row})) return false;
        }
    }
    return a.sideToMove() == b.sideToMove();
}

int View::askColumn(const Board& /*board*/) {
    Request request = awaitRequest();
    if (request.action != actions::DROP) throw Interrupted(std::move(request));
    return request.square.column;
}

int View::askNumber(const std::string& prompt, int fallback, int least, int most) {
    const auto read = [&](const std::string& answer) {
        return readInteger(answer, least, most, "the answer");
    };
    return read(
        ask({fmt::format("{} ({}-{})", prompt, least, most), std::to_string(fallback), read}));
}

}  // namespace connect4
