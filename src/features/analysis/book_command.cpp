// `connect4 book` builds an opening book for 7x6, and checks one.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>
#include <mutex>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "features/analysis/commands.hpp"
#include "player/search/book.hpp"
#include "player/support/dice.hpp"
#include "player/support/parallel.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/journal.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

using search::Bits64;
using search::Book;

constexpr search::StandardGeometry STANDARD;
constexpr int JOURNAL_VERSION = 1;
constexpr int MAX_SCORE = winScore(NUM_COLUMNS * NUM_ROWS);

struct BookFlags {
    std::string file;
    std::string from{Notation::START};
    int discs = 8;
    int extra = 0;
    int sample = 20;
    std::optional<std::uint64_t> seed;
};

/// A position of the standard game, with one way to reach it. A Board is too large to hold
/// millions of.
struct Opening {
    std::vector<int> moves{};
    search::Position<Bits64> position{.empties = NUM_COLUMNS * NUM_ROWS};
    /// For the side to move, if the game is over.
    std::optional<int> finalScore{};

    static Opening of(const Board& board) { return {board.moves(), positionOf(STANDARD, board)}; }

    Bits64 key() const { return symmetricKeyOf(STANDARD, position); }

    /// One for each legal move, centre first.
    std::vector<Opening> children() const {
        std::vector<Opening> children;
        for (int rank = 0; rank < NUM_COLUMNS && !finalScore; ++rank) {
            const int column = centreFirst(NUM_COLUMNS, rank);
            const Bits64 move = moveIn(STANDARD, position, column);
            if (move == 0) continue;
            Opening& child = children.emplace_back(Opening{moves, position.after(move)});
            child.moves.push_back(column);
            if (child.position.empties == 0) child.finalScore = 0;
            if ((winningMoves(STANDARD, position) & move) != 0)
                child.finalScore = -winScore(position.empties);
        }
        return children;
    }
};

/// The positions one move later, without repeats or mirror images, and with neighbours together.
std::vector<Opening> nextLayer(const std::vector<Opening>& layer) {
    std::vector<Opening> next;
    std::unordered_set<Bits64> seen;
    for (const Opening& opening : layer) {
        for (Opening& child : opening.children()) {
            if (seen.insert(child.key()).second) next.push_back(std::move(child));
        }
    }
    return next;
}

/// Solves every position with --discs discs, and scores the earlier ones by minimax. Then, for
/// --extra, it solves every move of the deeper positions that are most costly and most likely.
class BookBuilder {
public:
    BookBuilder(const BookFlags& flags, const Options& options, const Console& console)
        : flags_(flags),
          threads_(options.threadCount()),
          engine_({options.engineOptions().hashMegabytes, false}),
          journal_(flags.file + ".journal", fmt::format("connect4 journal {}\n", JOURNAL_VERSION),
                   "build"),
          progress_(console, ProgressLine::InLogs::NOW_AND_THEN) {
        bool hasHeader = false;
        const auto read = [&](const TextLine& line) {
            if (std::exchange(hasHeader, true)) {
                results_.insert(Field{line, "", line.text}.readWith(parseJournalLine));
            } else {
                readFields({line}, "journal", JOURNAL_VERSION);
            }
        };
        journal_.resume(read, [&] {
            if (!hasHeader) throw BadInput("this is not the journal of a book");
        });
        if (!results_.empty())
            console.err << "Resuming with " << counted(results_.size(), "position") << " solved\n";
    }

    Book::Scores build(const Opening& root) {
        std::vector<std::vector<Opening>> layers;
        std::vector<Opening> frontier{root};
        for (auto discs = std::ssize(root.moves); discs < flags_.discs; ++discs) {
            layers.push_back(std::exchange(frontier, unfinishedAfter(frontier)));
        }
        solveAll(frontier, [&](std::size_t done) {
            progress_.updateCount("openings", done, frontier.size());
        });
        for (const Opening& opening : frontier) book_[opening.key()] = scoreOf(opening);
        for (const auto& layer : layers | std::views::reverse) {
            for (const Opening& opening : layer) {
                int best = -MAX_SCORE;
                for (const Opening& child : opening.children())
                    best = std::max(best, -scoreOf(child));
                book_[opening.key()] = results_[opening.key()].score = best;
            }
        }
        if (flags_.extra == 0) return book_;

        prospects_[root.key()].chance = 1;
        for (const Opening& opening : layers | std::views::join) passChanceOn(opening);
        extend(std::move(frontier));
        // An earlier run may have chosen other positions, and its results are just as useful.
        for (const auto& [key, result] : results_) {
            if (result.nodes >= MIN_NODES_TO_KEEP) book_.emplace(key, result.score);
        }
        return book_;
    }

private:
    /// A deeper position that took less than this, about a millisecond, is not worth its bytes.
    static constexpr std::uint64_t MIN_NODES_TO_KEEP = 8000;
    /// The choice of what to extend is made afresh after this many positions.
    static constexpr int ROUND = 500;

    struct Result {
        int score = 0;
        std::uint64_t nodes = 0;
    };

    struct Prospect {
        /// That the position comes up in a game.
        double chance = 0;
        /// For extending it: its chance, times the square of the nodes that its parent's moves
        /// took. Those predict its own cost, and squaring favours the rare positions that take
        /// longest.
        double priority = 0;
    };

    static std::pair<Bits64, Result> parseJournalLine(std::string_view line) {
        const std::vector<std::string_view> words = split(line, " \r");
        if (words.size() != 3) throw BadInput("expected moves, a score and a node count");
        return {Opening::of(Notation().play(analysisBoard(), words[0])).key(),
                {readInteger(words[1], -MAX_SCORE, MAX_SCORE, "the score"),
                 readInteger<std::uint64_t>(words[2], 0, UINT64_MAX, "the node count")}};
    }

    static std::vector<Opening> unfinishedAfter(const std::vector<Opening>& layer) {
        std::vector<Opening> next = nextLayer(layer);
        std::erase_if(next, [](const Opening& opening) { return opening.finalScore.has_value(); });
        return next;
    }

    int scoreOf(const Opening& opening) const {
        return opening.finalScore ? *opening.finalScore : results_.at(opening.key()).score;
    }

    std::uint64_t nodesToSolve(const Opening& opening) const {
        return opening.finalScore ? 0 : results_.at(opening.key()).nodes;
    }

    /// `onDone` is told how many are solved, by one thread at a time.
    void solveAll(std::vector<Opening> openings, const std::function<void(std::size_t)>& onDone) {
        std::size_t done = std::erase_if(
            openings, [&](const Opening& opening) { return results_.contains(opening.key()); });
        const auto knownScore = [&](const search::Position<Bits64>& parent) {
            const auto found = results_.find(symmetricKeyOf(STANDARD, parent));
            return found == results_.end() ? std::nullopt : std::optional(found->second.score);
        };
        std::mutex mutex;
        parallelFor(openings.size(), threads_, [&](std::size_t i) {
            const Opening& opening = openings[i];
            std::unique_lock lock(mutex);
            const int least =
                leastScoreByParents(opening.position, knownScore).value_or(-MAX_SCORE);
            lock.unlock();
            const Engine engine = engine_.countingApart();
            const int score =
                engine.solveWithin(analysisBoard({}, opening.moves), least, MAX_SCORE).value();
            lock.lock();
            results_[opening.key()] = {score, engine.nodes()};
            journal_.append(
                fmt::format("{} {} {}\n", Notation().moves(opening.moves), score, engine.nodes()));
            onDone(++done);
        });
    }

    /// Shares a position's chance among its children, for players who favour good and central
    /// moves.
    void passChanceOn(const Opening& opening) {
        const std::vector<Opening> children = opening.children();
        const auto appeal = [&](const Opening& child) {
            const int best = scoreOf(opening);
            const int score = -scoreOf(child);
            const double quality =
                (score == best ? 3 : 1) * (outcomeOf(score) == outcomeOf(best) ? 3 : 1);
            return quality * (NUM_COLUMNS - std::abs(child.moves.back() - NUM_COLUMNS / 2));
        };
        double total = 0;
        double nodes = 0;
        for (const Opening& child : children) {
            total += appeal(child);
            nodes += static_cast<double>(nodesToSolve(child));
        }
        for (const Opening& child : children) {
            const double share = prospects_[opening.key()].chance * appeal(child) / total;
            prospects_[child.key()].chance += share;
            prospects_[child.key()].priority += share * nodes * nodes;
        }
    }

    void extend(std::vector<Opening> candidates) {
        for (int done = 0, count = 0; done < flags_.extra && !candidates.empty(); done += count) {
            count = std::min({ROUND, flags_.extra - done, static_cast<int>(candidates.size())});
            const auto rest = candidates.begin() + count;
            std::ranges::partial_sort(candidates, rest, std::greater{}, [&](const Opening& each) {
                return prospects_[each.key()].priority;
            });
            const std::vector<Opening> chosen(candidates.begin(), rest);
            candidates.erase(candidates.begin(), rest);

            const std::vector<Opening> children = unfinishedAfter(chosen);
            solveAll(children, [&](std::size_t solved) {
                progress_.updateCount("deeper positions", done + count * solved / children.size(),
                                      flags_.extra);
            });
            for (const Opening& opening : chosen) passChanceOn(opening);
            for (const Opening& child : children) {
                if (nodesToSolve(child) < MIN_NODES_TO_KEEP) continue;
                if (book_.emplace(child.key(), scoreOf(child)).second) candidates.push_back(child);
            }
        }
    }

    const BookFlags& flags_;
    int threads_;
    Engine engine_;
    Journal journal_;
    ProgressLine progress_;
    std::unordered_map<Bits64, Result> results_;
    std::unordered_map<Bits64, Prospect> prospects_;
    Book::Scores book_;
};

/// Only an older book may be replaced, so that a mistyped name costs nobody a file.
void refuseToReplaceOtherFile(const std::filesystem::path& path) {
    if (!fileExists(path)) return;
    if (std::filesystem::is_regular_file(path)) {
        std::string start(Book::MAGIC.size(), '\0');
        openForReading(path).read(start.data(), std::ssize(start));
        if (start == Book::MAGIC || std::filesystem::is_empty(path)) return;
    }
    throw std::runtime_error(shown(path) +
                             " exists and is not an opening book; choose another name");
}

int buildBookCommand(const BookFlags& flags, const Options& options, const Console& console) {
    const Board root = Notation().play(analysisBoard(), flags.from);
    if (root.isOver()) throw UsageError("--from is a finished game: " + howItEnded(root));
    if (root.discCount() > flags.discs) throw UsageError("--from has more moves than --discs");
    refuseToReplaceOtherFile(flags.file);

    const Book::Scores scores = BookBuilder(flags, options, console).build(Opening::of(root));
    const std::string bytes = Book::encode(scores);
    replaceFile(flags.file, bytes);
    console.out << fmt::format("{}: {} positions in {} bytes\n", shown(flags.file), scores.size(),
                               bytes.size());
    return 0;
}

std::optional<int> scoreIn(const Book& book, const Opening& opening) {
    return opening.finalScore ? opening.finalScore : book.find(opening.position);
}

/// Whether the score is the best of its children's, as far as the book has those.
bool agreesWithChildren(const Book& book, const Opening& opening, int score) {
    bool reached = opening.finalScore.has_value();
    for (const Opening& child : opening.children()) {
        const std::optional<int> reply = scoreIn(book, child);
        if (reply && -*reply > score) return false;
        reached = reached || !reply || -*reply == score;
    }
    return reached;
}

/// Counts the results for each number of discs, with mirror images apart. Returns how many
/// positions are missing or contradict their children.
int printResults(const Book& book, int mostDiscs, const Console& console) {
    constexpr std::string_view ROW = "{:>5} {:>8} {:>9} {:>7} {:>10} {:>13}\n";
    console.out << fmt::format(ROW, "Discs", "All", "Red wins", "Draw", "Red loses",
                               "Already over");
    int faults = 0;
    std::vector<Opening> layer(1);
    for (int discs = 1; discs <= mostDiscs; ++discs) {
        layer = nextLayer(layer);
        int all = 0;
        int over = 0;
        std::map<int, int> byRedsOutcome;
        for (const Opening& opening : layer) {
            const Bits64 key = keyOf(STANDARD, opening.position);
            const int images = key == mirrorImage(STANDARD, key) ? 1 : 2;
            const std::optional<int> score = scoreIn(book, opening);
            all += images;
            if (opening.finalScore) over += images;
            if (score) byRedsOutcome[outcomeOf(discs % 2 == 0 ? *score : -*score)] += images;
            if (!score || !agreesWithChildren(book, opening, *score)) faults += images;
        }
        console.out << fmt::format(ROW, discs, all, byRedsOutcome[1], byRedsOutcome[0],
                                   byRedsOutcome[-1], over);
    }
    return faults;
}

/// The last position of a random game that is in the book. Earlier ones follow from it by minimax.
std::optional<Board> randomEntry(const Book& book, Dice& dice) {
    std::optional<Board> last;
    for (Board board = analysisBoard(); !board.isOver();
         board.drop(dice.pick(board.legalColumns()))) {
        if (book.find(positionOf(STANDARD, board))) last = board;
    }
    return last;
}

int verifyBookCommand(const BookFlags& flags, const Options& options, const Console& console) {
    constexpr std::size_t MAX_BOOK_BYTES = std::size_t{64} << 20;
    std::string bytes;
    const Book book =
        flags.file.empty() ? Book::builtIn() : readStream(flags.file, [&](std::istream& file) {
            for (char byte = 0; bytes.size() < MAX_BOOK_BYTES && file.get(byte);) bytes += byte;
            return Book(bytes);
        });
    const int faults = printResults(book, flags.discs, console);

    const Engine withoutBook(
        {options.engineOptions().hashMegabytes, false, options.engineOptions().vectorPath});
    ProgressLine progress(console);
    Dice dice(flags.seed.value_or(1), 0);
    int solved = 0;
    int wrong = 0;
    for (int done = 1; done <= flags.sample; ++done) {
        const std::optional<Board> entry = randomEntry(book, dice);
        if (!entry) continue;
        ++solved;
        if (withoutBook.solve(*entry, options.limits({})) !=
            book.find(positionOf(STANDARD, *entry)))
            ++wrong;
        progress.updateCount("solving a sample", done, flags.sample);
    }
    progress.clear();
    console.out << fmt::format(
        "{} entries; {} positions missing or inconsistent; {} of {} solved again differ\n",
        book.size(), faults, wrong, solved);
    return faults + wrong == 0 ? 0 : EXIT_BAD_DATA;
}

}  // namespace

void addBookCommand(const Flags& program) {
    BookFlags& flags = program.storage<BookFlags>();
    const Flags book = program.family("book", "Build or verify the 7x6 opening book");
    const Flags build = book.command("build", "Build a book; run it again to resume",
                                     std::bind_front(buildBookCommand, std::cref(flags)));
    build.text("file", "FILE", flags.file, "Where to write it").required();
    build.text("--from", "MOVES", flags.from, "Cover only what follows these moves");
    build.number("--extra", flags.extra, 0, 10000000, "Extend this many costly deeper positions");

    const Flags verify = book.command("verify", "Count a book's results and check them",
                                      std::bind_front(verifyBookCommand, std::cref(flags)));
    verify.text("file", "FILE", flags.file, "The book (default: the built-in one)");
    verify.number("--sample", flags.sample, 0, 10000000,
                  "Solve this many entries again (default 20)");
    verify.seed(flags.seed);
    for (const Flags& command : {build, verify}) {
        command.number("--discs", flags.discs, 1, 40,
                       "Every position up to this many discs (default 8)");
        command.resources();
    }
}

}  // namespace connect4
