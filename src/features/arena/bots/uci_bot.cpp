// Fairy-Stockfish, which is taught the rules as a variant of chess in which pieces only drop.

#include <cstdlib>
#include <filesystem>

#include "textui/text.hpp"
#include "features/arena/bots/outside_player.hpp"
#include "player/support/errors.hpp"

namespace connect4 {
namespace {

/// Ranks from the top, with Red as white; then the discs in hand, and the side to move.
std::string fenOf(const Board& board) {
    const Rules& rules = board.rules();
    std::string fen;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        int gap = 0;
        for (int column = 0; column < rules.columns(); ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            gap += side ? 0 : 1;
            if (gap > 0 && (side || column + 1 == rules.columns()))
                fen += std::to_string(std::exchange(gap, 0));
            if (side) fen += side == Side::RED ? 'P' : 'p';
        }
        if (row > 0) fen += '/';
    }
    const bool red = board.sideToMove() == Side::RED;
    const int empties = board.emptySquares();
    const int redsLeft = (empties + (red ? 1 : 0)) / 2;
    return fen + '[' + std::string(redsLeft, 'P') + std::string(empties - redsLeft, 'p') + "] " +
           (red ? 'w' : 'b') + " - - 0 1";
}

/// Version 11.1 drops by dropOnTop and later ones by enclosingDrop. Each ignores the other's key.
std::string variantOf(const Rules& rules) {
    return "[dropfour]\nmaxFile = " + std::to_string(rules.columns()) +
           "\nmaxRank = " + std::to_string(rules.rows()) +
           "\nconnectN = " + std::to_string(rules.toConnect()) +
           "\nstartFen = " + fenOf(analysisBoard(rules)) +
           "\nimmobile = p\npieceDrops = true\ndropOnTop = true\nenclosingDrop = top\n"
           "immobilityIllegal = false\ndoubleStep = false\ncastling = false\n"
           "stalemateValue = draw\nnMoveRule = 0\n";
}

/// A TMPDIR that leads nowhere is not the engine's fault.
std::filesystem::path folderForVariants() try {
    return std::filesystem::temp_directory_path();
} catch (const std::filesystem::filesystem_error& error) {
    throw MachineFault("cannot write the rules for a uci: engine in the temporary folder: " +
                       error.code().message());
}

class TemporaryFile {
public:
    explicit TemporaryFile(const std::string& text) {
        file_ = FileHandle(mkstemp(path.data()));
        if (write(file_.descriptor(), text.data(), text.size()) != std::ssize(text)) {
            throw MachineFault("cannot write the rules for a uci: engine in " +
                               printable(path, 200));
        }
        // Where a file can be reached with no name, even a kill leaves nothing behind.
        const std::string nameless =
            "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file_.descriptor());
        if (access(nameless.c_str(), R_OK) == 0) unlink(std::exchange(path, nameless).c_str());
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { unlink(path.c_str()); }

    std::string path = folderForVariants() / "connect4-variant-XXXXXX";

private:
    FileHandle file_;
};

class UciBot final : public OutsidePlayer {
public:
    using OutsidePlayer::OutsidePlayer;

private:
    bool greet(const Board& board) override {
        exchange("uci\n", "uciok");
        const TemporaryFile variant(variantOf(board.rules()));
        exchange("setoption name VariantPath value " + variant.path +
                     "\nsetoption name UCI_Variant value dropfour\nucinewgame\nisready\n",
                 "readyok");
        return true;
    }

    std::string question(const Board& board) override {
        constexpr int TIME_WITH_NO_LIMIT = 1000;
        const auto time = setup().limits.moveTime.count();
        return "position fen " + fenOf(board) + "\ngo movetime " +
               std::to_string(time > 0 ? time : TIME_WITH_NO_LIMIT) + '\n';
    }

    /// `bestmove P@d1`, perhaps with more after it.
    std::optional<int> answerIn(std::string_view line, const Board& /*board*/) override {
        const std::vector<std::string_view> words = split(line, " ");
        if (words.empty() || words[0] != "bestmove") return std::nullopt;
        return words.size() > 1 && words[1].size() > 2 && words[1][1] == '@' ? words[1][2] - 'a'
                                                                             : -1;
    }

    std::string columnRange(const Rules& rules) const override {
        return std::string("a to ") + static_cast<char>('a' + rules.columns() - 1);
    }
};

}  // namespace

std::unique_ptr<Player> makeUciBot(const BotSetup& setup) {
    return std::make_unique<UciBot>(setup);
}

}  // namespace connect4
