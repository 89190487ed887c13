// The four ways to talk to a bot. docs/bots.md describes them.

#include <cstdint>
#include <fstream>
#include <map>
#include <mutex>
#include <utility>

#include "board/text/notation.hpp"
#include "features/arena/bots/archive.hpp"
#include "features/arena/bots/bot.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view kaggleHost();
}  // namespace connect4::embedded

namespace connect4 {
namespace {

namespace fs = std::filesystem;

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

    std::string columnRange(const Rules& rules) const override {
        return "1 to " + std::to_string(rules.columns());
    }

    std::string position_;
};

/// Each archive is unpacked once, however many games it plays.
fs::path unpackedAgent(const fs::path& file) try {
    static std::mutex mutex;
    static std::map<std::pair<fs::path, fs::file_time_type>, std::unique_ptr<TemporaryFolder>>
        cache;
    const std::lock_guard lock(mutex);
    std::unique_ptr<TemporaryFolder>& cached = cache[{file, fs::last_write_time(file)}];
    if (!cached) {
        auto folder = std::make_unique<TemporaryFolder>();
        unpackArchive(file, folder->path());
        cached = std::move(folder);
    }
    return cached->path();
} catch (const BadInput& error) {
    throw Forfeit(fmt::format("it could not be started ({})", error.what()));
}

/// A ConnectX agent, which kaggle_host.py loads and calls in the user's own Python.
class KaggleBot final : public Bot {
public:
    using Bot::Bot;

private:
    Launch launch(PlayerSpec& spec, const Rules& /*rules*/) override {
        if (spec.command.starts_with("~/")) spec.command = homeFolder() / spec.command.substr(2);
        const fs::path path = realPath(spec.folder / spec.command);
        std::error_code missing;
        const bool packed = isArchive(path) && fs::is_regular_file(path, missing);
        const bool inside = spec.folder.empty() || isWithin(path, realPath(spec.folder));
        if (inside && (packed || fs::is_directory(path, missing))) {
            spec.folder = packed ? unpackedAgent(path) : path;
            spec.command = "main.py";
            if (isWithin(homeFolder(), spec.folder))
                throw Forfeit("it could not be started (the home folder is not an agent)");
        }
        return {{"python3", "-c", std::string(embedded::kaggleHost()), spec.command}};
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
        if (line.starts_with("it returned ")) throw Forfeit(printable(line, 200));
        if (!line.starts_with(ACTION)) return std::nullopt;
        return parseInteger<int>(line.substr(ACTION.size())).value_or(-1);
    }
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
        std::string text = std::to_string(board.discCount() + (stolen_ ? 1 : 0)) + '\n';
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
    /// The game up to its own last action.
    std::vector<int> seen_;
};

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

/// Fairy-Stockfish, which is taught the rules as a variant of chess in which pieces only drop.
class UciBot final : public Bot {
public:
    using Bot::Bot;

private:
    Launch launch(PlayerSpec& spec, const Rules& rules) override {
        folder_.emplace();
        if (!(std::ofstream(variantFile()) << variantOf(rules) << std::flush))
            throw MachineFault("cannot write the rules for a uci: engine in the temporary folder");
        // The command may run the engine under another account.
        fs::permissions(folder_->path(), fs::perms(0755));
        fs::permissions(variantFile(), fs::perms(0644));
        Launch engine = Bot::launch(spec, rules);
        engine.extraFiles.insert(variantFile());
        return engine;
    }

    void greet(const Board& /*board*/) override {
        exchange("uci\n", "uciok");
        exchange("setoption name VariantPath value " + variantFile().string() +
                     "\nsetoption name UCI_Variant value dropfour\nucinewgame\nisready\n",
                 "readyok");
        folder_.reset();
    }

    fs::path variantFile() const { return folder_->path() / "variant.ini"; }

    std::string question(const Board& board) override {
        constexpr int TIME_WITH_NO_LIMIT = 1000;
        const auto time = moveTime().count();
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

    std::optional<TemporaryFolder> folder_;
};

}  // namespace

std::unique_ptr<Bot> makeBot(const PlayerSpec& spec, const SearchLimits& limits) {
    if (spec.kind == "kaggle") return std::make_unique<KaggleBot>(spec, limits);
    if (spec.kind == "codingame") return std::make_unique<CodinGameBot>(spec, limits);
    if (spec.kind == "uci") return std::make_unique<UciBot>(spec, limits);
    return std::make_unique<ExecBot>(spec, limits);
}

}  // namespace connect4
