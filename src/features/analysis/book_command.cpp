// `connect4 book` builds an opening book for 7x6, and checks one.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "features/analysis/commands.hpp"
#include "player/search/book.hpp"
#include "player/support/dice.hpp"
#include "player/support/parallel.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

using search::Bits64;
using search::Book;
using Opening = search::Position<Bits64>;

constexpr search::StandardGeometry STANDARD;
constexpr Opening EMPTY_BOARD{.empties = NUM_COLUMNS * NUM_ROWS};
constexpr int JOURNAL_VERSION = 1;
constexpr int MAX_SCORE = winScore(EMPTY_BOARD.empties);
constexpr int UNSOLVED = ScoreBounds::UNKNOWN;

struct BookFlags {
    std::string file;
    std::string from{Notation::START};
    int discs = 8;
    int sample = 20;
    std::optional<std::uint64_t> seed;
};

template <class Visit>
void forEachChild(const Opening& opening, Bits64 moves, Visit visit) {
    for (; moves != 0; moves = search::withoutLowestBit(moves)) {
        visit(opening.after(search::lowestBit(moves)));
    }
}

Board boardOf(const Opening& opening) {
    return analysisBoard({}, search::movesBetween(EMPTY_BOARD, opening).value());
}

/// The moves after which the game goes on.
Bits64 quietMoves(const Opening& opening) {
    return playableSquares(STANDARD, opening.occupied) & ~winningMoves(STANDARD, opening);
}

/// The positions after these moves of each, unsolved. They are in order of key, which keeps
/// together the positions whose searches have most in common.
Book::Layer nextLayer(const Book::Layer& layer, Bits64 (*movesOf)(const Opening&) = quietMoves) {
    std::vector<Bits64> keys;
    for (const auto& [key, score] : layer) {
        const Opening opening = search::positionOfKey(key);
        forEachChild(opening, movesOf(opening), [&](const Opening& child) {
            keys.push_back(symmetricKeyOf(STANDARD, child));
        });
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    Book::Layer next;
    next.reserve(keys.size());
    for (const Bits64 key : keys) next.emplace_back(key, UNSOLVED);
    return next;
}

/// Null if the layer lacks the position.
int* scoreIn(Book::Layer& layer, const Opening& opening) {
    const Bits64 key = symmetricKeyOf(STANDARD, opening);
    const auto found = std::ranges::lower_bound(layer, key, {}, &Book::Layer::value_type::first);
    return found != layer.end() && found->first == key ? &found->second : nullptr;
}

/// The score by minimax, given those of the positions one move later.
template <class ScoreOf>
int bestOfChildren(const Opening& opening, ScoreOf scoreOf) {
    if (winningMoves(STANDARD, opening) != 0) return winScore(opening.empties);
    int best = -MAX_SCORE;
    forEachChild(opening, quietMoves(opening),
                 [&](const Opening& child) { best = std::max(best, -scoreOf(child)); });
    return best;
}

/// Fills in the scores that the journal has, and returns how many it had.
std::size_t resumeFrom(Journal& journal, Book::Layer& layer) {
    std::size_t solved = 0;
    const auto readResult = [&](std::string_view line) {
        const std::vector<std::string_view> words = split(line, " \r");
        if (words.size() != 3) throw BadInput("expected moves, a score and a node count");
        const int score = readInteger(words[1], -MAX_SCORE, MAX_SCORE, "the score");
        const Board board = Notation().play(analysisBoard(), words[0]);
        if (int* known = scoreIn(layer, positionOf(STANDARD, board))) *known = score;
        return ++solved;
    };
    bool hasHeader = false;
    journal.resume(
        [&](const TextLine& line) {
            if (std::exchange(hasHeader, true)) {
                Field{line, "", line.text}.readWith(readResult);
            } else {
                readFields({line}, "journal", JOURNAL_VERSION);
            }
        },
        [&] {
            if (!hasHeader) throw BadInput("this is not the journal of a book");
        });
    return solved;
}

void solveLayer(Book::Layer& layer, Journal& journal, const Options& options,
                const Console& console) {
    if (const std::size_t solved = resumeFrom(journal, layer); solved > 0) {
        console.err << "Resuming with " << counted(solved, "position") << " solved\n";
    }
    const Engine shared({options.engineOptions().hashMegabytes, false});
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    std::mutex mutex;
    // A thread takes a run of neighbours, since each finds in the table what the last has proved.
    const std::size_t run = std::clamp<std::size_t>(layer.size() / 1000, 1, 2000);
    parallelFor((layer.size() + run - 1) / run, options.threadCount(), [&](std::size_t number) {
        const std::size_t end = std::min((number + 1) * run, layer.size());
        std::string lines;
        for (std::size_t i = number * run; i < end; ++i) {
            auto& [key, score] = layer[i];
            const Opening opening = search::positionOfKey(key);
            score = scoreAtOnce(STANDARD, opening).value_or(score);
            if (score != UNSOLVED) continue;
            const Board board = boardOf(opening);
            const Engine engine = shared.countingApart();
            score = engine.solve(board).value();
            lines +=
                fmt::format("{} {} {}\n", Notation().moves(board.moves()), score, engine.nodes());
        }
        const std::scoped_lock lock(mutex);
        journal.append(lines);
        progress.updateCount("openings", end, layer.size());
    });
}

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

    Journal journal(flags.file + ".journal", fmt::format("connect4 journal {}\n", JOURNAL_VERSION),
                    "build");

    // Only the deepest layer is searched. The others follow from it by minimax.
    std::vector<Book::Layer> layers{
        {{symmetricKeyOf(STANDARD, positionOf(STANDARD, root)), UNSOLVED}}};
    for (int discs = root.discCount(); discs < flags.discs; ++discs) {
        layers.push_back(nextLayer(layers.back()));
    }
    solveLayer(layers.back(), journal, options, console);
    for (std::size_t later = layers.size() - 1; later > 0; --later) {
        for (auto& [key, score] : layers[later - 1]) {
            score = bestOfChildren(search::positionOfKey(key), [&](const Opening& child) {
                return *scoreIn(layers[later], child);
            });
        }
    }
    const std::string bytes = Book::encode(layers);
    replaceFile(flags.file, bytes);
    console.out << fmt::format("{}: {} in {} bytes\n", shown(flags.file),
                               counted(Book(bytes).size(), "score"), bytes.size());
    return 0;
}

/// Whether the score is the best of its children's, if the book has them all.
bool agreesWithChildren(const Book& book, const Opening& opening, int score) {
    bool hasAll = true;
    const int best = bestOfChildren(opening, [&](const Opening& child) {
        const std::optional<int> reply = book.find(child);
        hasAll = hasAll && reply;
        return reply.value_or(MAX_SCORE);
    });
    return hasAll ? best == score : best <= score;
}

/// 1 for a symmetric position, and otherwise 2.
int imagesOf(Bits64 key) {
    return key == mirrorImage(STANDARD, key) ? 1 : 2;
}

/// Counts the results for each number of discs, with mirror images apart. Returns how many
/// positions are missing or contradict their children.
int printResults(const Book& book, int mostDiscs, const Console& console) {
    constexpr std::string_view ROW = "{:>5} {:>8} {:>9} {:>7} {:>10} {:>13}\n";
    console.out << fmt::format(ROW, "Discs", "All", "Red wins", "Draw", "Red loses",
                               "Already over");
    const std::optional<int> first = book.find(book.start());
    int faults = first && agreesWithChildren(book, book.start(), *first) ? 0 : 1;
    Book::Layer layer{{keyOf(STANDARD, book.start()), UNSOLVED}};
    for (int discs = search::countBits(book.start().occupied) + 1; discs <= mostDiscs; ++discs) {
        const int redsSign = discs % 2 == 0 ? 1 : -1;
        const auto wins = [](const Opening& opening) { return winningMoves(STANDARD, opening); };
        int over = 0;
        for (const auto& [key, unsolved] : nextLayer(layer, wins)) over += imagesOf(key);
        int all = over;
        std::map<int, int> byRedsOutcome{{-redsSign, over}};
        layer = nextLayer(layer);
        for (const auto& [key, unsolved] : layer) {
            const Opening opening = search::positionOfKey(key);
            const std::optional<int> score = book.find(opening);
            all += imagesOf(key);
            if (score) byRedsOutcome[outcomeOf(redsSign * *score)] += imagesOf(key);
            if (!score || !agreesWithChildren(book, opening, *score)) faults += imagesOf(key);
        }
        console.out << fmt::format(ROW, discs, all, byRedsOutcome[1], byRedsOutcome[0],
                                   byRedsOutcome[-1], over);
    }
    return faults;
}

/// The last position of a random game that is in the book. Earlier ones follow from it by minimax.
std::optional<Board> randomEntry(const Book& book, Dice& dice) {
    std::optional<Board> last;
    Board board = boardOf(book.start());
    for (; !board.isOver(); board.drop(dice.pick(board.legalColumns()))) {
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
    if (const int discs = search::countBits(book.start().occupied); flags.discs <= discs) {
        throw UsageError(
            fmt::format("this book starts at {} discs, so --discs must be more", discs));
    }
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
