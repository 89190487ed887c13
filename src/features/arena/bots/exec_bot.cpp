// Our own protocol: a position goes out on a line, and a column from 1 comes back.

#include "board/text/notation.hpp"
#include "textui/text.hpp"
#include "features/arena/bots/outside_player.hpp"
#include "player/support/errors.hpp"

namespace connect4 {
namespace {

class ExecBot final : public OutsidePlayer {
public:
    using OutsidePlayer::OutsidePlayer;

private:
    std::string question(const Board& board) override {
        if (!hasAllMoves(board)) throw Forfeit("it cannot be sent the moves");
        position_ = Notation(board.rules()).moves(board.moves());
        return position_ + '\n';
    }

    std::optional<int> answerIn(std::string_view line, const Board& board) override {
        const std::vector<std::string_view> words = split(line, " \t");
        const bool named = words.size() == 2 && words[0] == position_;
        if (words.size() != 1 && !named) return std::nullopt;

        const std::string_view word = words.back();
        if (word.size() == 1 && isLetter(word[0]) && Notation(board.rules()).usesLetters())
            return toLower(word[0]) - 'a';
        if (allDigits(word.substr(word.starts_with('-') ? 1 : 0)))
            return parseInteger<std::int16_t>(word).value_or(0) - 1;
        // These are what a bot prints when it means to answer and has gone wrong.
        const std::string lower = lowerCase(word);
        const bool garbled = lower == "none" || lower == "null" || lower == "undefined" ||
                             (named && word == "?") ||
                             (word.ends_with(".0") && allDigits(word.substr(0, word.size() - 2)));
        return garbled ? std::optional(-1) : std::nullopt;
    }

    std::string columnRange(const Rules& rules) const override {
        return "1 to " + std::to_string(rules.columns());
    }

    std::string position_;
};

}  // namespace

std::unique_ptr<Player> makeExecBot(const BotSetup& setup) {
    return std::make_unique<ExecBot>(setup);
}

}  // namespace connect4
