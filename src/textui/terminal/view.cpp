#include "textui/terminal/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {

bool isSamePosition(const Board& a, const Board& b) {
    Board same = b;
    same.registerPlayers(a.player(Side::RED), a.player(Side::BLACK));
    return a.rules() == b.rules() && a.moves() == b.moves() && a.grid() == same.grid() &&
           a.sideToMove() == b.sideToMove();
}

std::vector<KeyEntry> keyTo(const std::vector<Mark>& marks, const Board& board) {
    using enum Mark::Kind;
    std::vector<KeyEntry> key;
    for (const Mark::Kind kind : {WIN, TAKE, PAIR, AVOID, SPARE}) {
        std::vector<Mark> showing;
        std::ranges::copy_if(marks, std::back_inserter(showing), [&](const Mark& mark) {
            return mark.kind == kind && !board.sideAt(mark.square);
        });
        if (showing.empty()) continue;
        const auto [first, last] = std::ranges::minmax(showing, {}, &Mark::symbol);
        const std::array<std::string, 5> meanings{
            "wins", first.symbol == last.symbol ? "take it" : "take, smallest first",
            fmt::format("answer with the other {}", first.symbol), "avoid", "spare"};
        key.push_back({first, meanings.at(static_cast<std::size_t>(kind))});
    }
    return key;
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
