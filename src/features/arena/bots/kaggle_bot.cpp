// A ConnectX agent, which kaggle_host.py loads and calls in the user's own Python.

#include "textui/text.hpp"
#include "features/arena/bots/outside_player.hpp"

namespace connect4::embedded {
std::string_view kaggleHost();
}  // namespace connect4::embedded

namespace connect4 {
namespace {

class KaggleBot final : public OutsidePlayer {
public:
    using OutsidePlayer::OutsidePlayer;

private:
    std::vector<std::string> arguments() const override {
        return {"/usr/bin/env", "python3", "-c", std::string(embedded::kaggleHost()),
                setup().command};
    }

    std::string question(const Board& board) override {
        std::string cells;
        for (int row = board.rules().rows() - 1; row >= 0; --row) {
            for (int column = 0; column < board.rules().columns(); ++column) {
                cells += markOf(board.sideAt({column, row}));
            }
        }
        return cells + ' ' + markOf(board.sideToMove()) + '\n';
    }

    static char markOf(std::optional<Side> side) {
        if (!side) return '0';
        return side == Side::RED ? '1' : '2';
    }

    std::optional<int> answerIn(std::string_view line, const Board& /*board*/) override {
        constexpr std::string_view ACTION = "action ";
        if (!line.starts_with(ACTION)) return std::nullopt;
        return parseInteger<int>(line.substr(ACTION.size())).value_or(-1);
    }
};

}  // namespace

std::unique_ptr<Player> makeKaggleBot(const BotSetup& setup) {
    return std::make_unique<KaggleBot>(setup);
}

}  // namespace connect4
