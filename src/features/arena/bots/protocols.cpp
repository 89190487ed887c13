// The four ways to talk to a bot. docs/bots.md describes them.

#include <fmt/ranges.h>

#include "board/text/notation.hpp"
#include "features/arena/bots/bot.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view kaggleHost();
}  // namespace connect4::embedded

namespace connect4::arena {
namespace {

/// The rows from the top. `symbols` has those for an empty square, for Red and for Black.
std::string drawRows(const Board& board, std::string_view symbols, std::string_view between) {
    std::string text;
    for (int row = board.rules().rows() - 1; row >= 0; --row) {
        for (int column = 0; column < board.rules().columns(); ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            text += side ? symbols[side == Side::RED ? 1 : 2] : symbols[0];
        }
        if (row > 0) text += between;
    }
    return text;
}

/// Our own protocol: a position goes out on a line, and a column from 1 comes back.
class ExecBot final : public Bot {
public:
    using Bot::Bot;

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

    std::string columnName(int column) const override { return std::to_string(column + 1); }

    std::string position_;
};

/// A ConnectX agent, which kaggle_host.py loads and calls in the user's own Python.
class KaggleBot final : public Bot {
public:
    using Bot::Bot;

private:
    void prepare(Launch& launch, const Rules& /*rules*/) override try {
        PlayerSpec& bot = launch.bot;
        if (bot.command.starts_with("~/")) bot.command = homeFolder() / bot.command.substr(2);
        const fs::path path = realPath(bot.folder / bot.command);
        const bool packed = isArchive(path) && isFile(path);
        const bool inside = bot.folder.empty() || isWithin(path, realPath(bot.folder));
        if (inside && (packed || isFolder(path))) {
            bot.folder = packed ? temporaryFolder() : path;
            bot.command = "main.py";
            if (isWithin(homeFolder(), bot.folder))
                throw BadInput("the home folder is not an agent");
            if (packed && !unpacked_) unpackArchive(path, bot.folder);
            unpacked_ = true;
        }
        launch.arguments = {"python3", "-c", std::string(embedded::kaggleHost()), bot.command};
    } catch (const BadInput& error) {
        throw Forfeit(fmt::format("it could not be started ({})", error.what()));
    }

    std::string question(const Board& board) override {
        return drawRows(board, "012", "") + (board.sideToMove() == Side::RED ? " 1\n" : " 2\n");
    }

    std::optional<int> answerIn(std::string_view line, const Board& /*board*/) override {
        constexpr std::string_view ACTION = "action ";
        if (line.starts_with("it returned ")) throw Forfeit(printable(line, 200));
        if (!line.starts_with(ACTION)) return std::nullopt;
        return parseInteger<std::int16_t>(line.substr(ACTION.size())).value_or(-1);
    }

    bool unpacked_ = false;
};

/// CodinGame's bots remember the game, and the second may steal the first disc.
class CodinGameBot final : public Bot {
public:
    using Bot::Bot;

private:
    static constexpr int NO_ACTION = -1;
    static constexpr int STEAL = -2;

    void greet(const Board& board) override {
        // A game has one steal. It is spent if the rival has stolen, or if this bot is asked again
        // where it has just stolen. In both cases this bot is the one who began.
        const auto* rival =
            dynamic_cast<const CodinGameBot*>(board.player(opponentOf(board.sideToMove())));
        const auto isThief = [](const CodinGameBot* bot) {
            return bot != nullptr && bot->stolen_ && bot->id_ == 1;
        };
        stolen_ = board.discCount() == 1 && (isThief(this) || isThief(rival));
        id_ = stolen_ || board.sideToMove() == Side::RED ? 0 : 1;
        seen_.clear();
        exchange(id_ == 0 ? "0 1\n" : "1 0\n");
    }

    std::chrono::milliseconds firstMoveTime() const override { return std::chrono::seconds(1); }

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
        const bool redIsZero = (board.sideToMove() == Side::RED) == (id_ == 0);
        std::vector<int> actions = board.legalColumns();
        if (maySteal(board)) actions.push_back(STEAL);
        const int last = board.moves().empty() ? NO_ACTION : board.moves().back();
        return fmt::format("{}\n{}\n{}\n{}\n{}\n", board.discCount() + (stolen_ ? 1 : 0),
                           drawRows(board, redIsZero ? ".01" : ".10", "\n"), actions.size(),
                           fmt::join(actions, "\n"),
                           stolen_ && board.discCount() == 1 ? STEAL : last);
    }

    /// Any line of standard output is the answer, and what follows a space is a comment.
    std::optional<int> answerIn(std::string_view line, const Board& board) override {
        const std::string word = lowerCase(line.substr(0, line.find(' ')));
        const int action =
            word == "steal" ? STEAL : parseInteger<std::int16_t>(word).value_or(NO_ACTION);
        seen_ = board.moves();
        if (action == STEAL && maySteal(board)) {
            stolen_ = true;
            return STEALS;
        }
        seen_.push_back(action);
        return action;
    }

    int id_ = 0;
    bool stolen_ = false;
    /// The game up to its own last action.
    std::vector<int> seen_;
};

/// Ranks from the top, with Red as white; then the discs in hand, and the side to move.
std::string fenOf(const Board& board) {
    std::string fen = drawRows(board, ".Pp", "/") + '[';
    // A run of empty squares is written as its length.
    for (auto at = fen.find('.'); at != std::string::npos; at = fen.find('.')) {
        const std::size_t length = fen.find_first_not_of('.', at) - at;
        fen.replace(at, length, std::to_string(length));
    }
    const bool red = board.sideToMove() == Side::RED;
    const int empties = board.emptySquares();
    const int redsLeft = (empties + (red ? 1 : 0)) / 2;
    return fen + std::string(redsLeft, 'P') + std::string(empties - redsLeft, 'p') + "] " +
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

/// Fairy-Stockfish, which is taught the rules as a variant of chess in which pieces only drop.
class UciBot final : public Bot {
public:
    using Bot::Bot;

private:
    void prepare(Launch& launch, const Rules& rules) override {
        if (!(std::ofstream(variantFile()) << variantOf(rules) << std::flush))
            throw MachineFault("cannot write the rules for a uci: engine in the temporary folder");
        // The command may run the engine under another account.
        fs::permissions(temporaryFolder(), fs::perms(0755));
        fs::permissions(variantFile(), fs::perms(0644));
        launch.extraFile = variantFile();
    }

    void greet(const Board& /*board*/) override {
        exchange("uci\n", "uciok");
        exchange("setoption name VariantPath value " + variantFile().string() +
                     "\nsetoption name UCI_Variant value dropfour\nucinewgame\nisready\n",
                 "readyok");
    }

    fs::path variantFile() { return temporaryFolder() / "variant.ini"; }

    std::string question(const Board& board) override {
        const auto time = moveTime().count() > 0 ? moveTime().count() : 1000;
        return fmt::format("position fen {}\ngo movetime {}\n", fenOf(board), time);
    }

    /// `bestmove P@d1`, perhaps with more after it.
    std::optional<int> answerIn(std::string_view line, const Board& /*board*/) override {
        const std::vector<std::string_view> words = split(line, " ");
        if (words.empty() || words[0] != "bestmove") return std::nullopt;
        return words.size() > 1 && words[1].size() > 2 && words[1][1] == '@' ? words[1][2] - 'a'
                                                                             : -1;
    }

    std::string columnName(int column) const override { return {static_cast<char>('a' + column)}; }
};

template <class Protocol>
PlayerKind botKind(const char* word, const char* label, const char* description,
                   const char* argument = "COMMAND") {
    const auto make = [](const PlayerSpec& spec, const Engine&, const SearchLimits& limits) {
        if (!botOptions().noSandbox && findProgram("bwrap").empty())
            refuseToRunBots("bwrap is not on the PATH");
        hideFromRivals(spec);
        return std::make_unique<Protocol>(spec, limits);
    };
    return {word, label, description, make, /*takesSeed=*/true, std::nullopt, argument};
}

}  // namespace

std::vector<PlayerKind> botKinds() {
    PlayerKind codinGame =
        botKind<CodinGameBot>("codingame", "A CodinGame bot", "for 9 columns and 7 rows");
    codinGame.usualRules = codinGameRules();
    PlayerKind uci = botKind<UciBot>("uci", "A UCI engine", "Fairy-Stockfish");
    uci.checkRules = [](const Rules& rules) {
        if (!rules.diagonals()) throw BadInput("a uci: engine needs rules with diagonals");
    };
    return {botKind<ExecBot>("exec", "A program", "reads a position and prints a column"),
            botKind<KaggleBot>("kaggle", "A Kaggle agent", "a ConnectX file, folder or archive",
                               "FILE"),
            codinGame, uci};
}

}  // namespace connect4::arena
