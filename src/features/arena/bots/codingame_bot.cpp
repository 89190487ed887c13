// CodinGame's protocol. Its bots remember the game, and the second may steal the first disc.

#include "textui/text.hpp"
#include "features/arena/bots/outside_player.hpp"
#include "player/support/errors.hpp"

namespace connect4 {
namespace {

constexpr int NO_ACTION = -1;
constexpr int STEAL = -2;

class CodinGameBot final : public OutsidePlayer {
public:
    using OutsidePlayer::OutsidePlayer;

private:
    bool greet(const Board& board) override {
        // Asked again where it has just stolen, it is the victim: the game had one steal already.
        const bool victim = stolen_ && id_ == 1 && board.discCount() == 1;
        id_ = victim || board.sideToMove() == Side::RED ? 0 : 1;
        stolen_ = victim;
        greeting_ = id_ == 0 ? "0 1\n" : "1 0\n";
        seen_.clear();
        return false;
    }

    bool canFollow(const Board& board) const override {
        std::vector<int> before = board.moves();
        if (!before.empty()) before.pop_back();
        return isRobbed(board) || (!before.empty() && before == seen_);
    }

    /// It played the first disc, and it is to move again.
    bool isRobbed(const Board& board) const {
        return id_ == 0 && board.discCount() == 1 && board.moves() == seen_;
    }

    bool maySteal(const Board& board) const { return board.discCount() == 1 && !stolen_; }

    std::string question(const Board& board) override {
        stolen_ = stolen_ || isRobbed(board);
        std::string text = std::exchange(greeting_, "");
        text += std::to_string(board.discCount() + (stolen_ ? 1 : 0)) + '\n';
        for (int row = board.rules().rows() - 1; row >= 0; --row) {
            for (int column = 0; column < board.rules().columns(); ++column) {
                const std::optional<Side> side = board.sideAt({column, row});
                const int owner = side == board.sideToMove() ? id_ : 1 - id_;
                text += side ? static_cast<char>('0' + owner) : '.';
            }
            text += '\n';
        }
        std::vector<int> actions = board.legalColumns();
        if (maySteal(board)) actions.push_back(STEAL);
        text += std::to_string(actions.size()) + '\n';
        for (const int action : actions) text += std::to_string(action) + '\n';

        const int last = board.moves().empty() ? NO_ACTION : board.moves().back();
        return text + std::to_string(stolen_ && board.discCount() == 1 ? STEAL : last) + '\n';
    }

    /// Any line of standard output is the answer, and what follows a space is a comment.
    std::optional<int> answerIn(std::string_view line, const Board& board) override {
        const std::string word = lowerCase(line.substr(0, line.find(' ')));
        const int action = word == "steal" ? STEAL : parseInteger<int>(word).value_or(NO_ACTION);
        seen_ = board.moves();
        if (action == STEAL && maySteal(board)) {
            stolen_ = true;
            throw Steal();
        }
        seen_.push_back(action);
        return action;
    }

    int id_ = 0;
    bool stolen_ = false;
    std::string greeting_;
    /// The game up to its own last action.
    std::vector<int> seen_;
};

}  // namespace

std::unique_ptr<Player> makeCodinGameBot(const BotSetup& setup) {
    return std::make_unique<CodinGameBot>(setup);
}

}  // namespace connect4
