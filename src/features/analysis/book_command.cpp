#include <fmt/format.h>

#include <fstream>
#include <functional>
#include <iterator>

#include "features/analysis/book_builder.hpp"
#include "features/analysis/commands.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/journal.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

using search::Book;

constexpr int JOURNAL_VERSION = 1;

struct BookFlags {
    std::string file;
    std::string from{Notation::START};
    int discs = search::BookPlan::FULL_DISCS;
    int extra = 0;
    int sample = 20;
    std::optional<std::uint64_t> seed;
};

Book loadBook(const std::filesystem::path& path) {
    constexpr std::size_t MAX_BOOK_BYTES = std::size_t{64} << 20;
    return readStream(path, [](std::istream& file) {
        std::string bytes;
        for (char byte = 0; bytes.size() < MAX_BOOK_BYTES && file.get(byte);) bytes += byte;
        return Book(bytes);
    });
}

/// Only an older book may be replaced, so that a mistyped name costs nobody a file.
void refuseToReplaceOtherFile(const std::filesystem::path& path) {
    if (!fileExists(path)) return;
    if (std::filesystem::is_regular_file(path)) {
        constexpr std::string_view MAGIC = "connect4 book ";
        std::string start(MAGIC.size(), '\0');
        openForReading(path).read(start.data(), std::ssize(start));
        if (start == MAGIC || std::filesystem::is_empty(path)) return;
    }
    throw std::runtime_error(shown(path) +
                             " exists and is not an opening book; choose another name");
}

search::SolvedOpening parseJournalEntry(std::string_view line) {
    const std::vector<std::string_view> words = split(line, " \r");
    if (words.size() != 3) throw BadInput("expected moves, a score and a node count");
    constexpr int MAX_SCORE = winScore(NUM_COLUMNS * NUM_ROWS);
    return {Notation().play(analysisBoard(), words[0]).moves(),
            readInteger(words[1], -MAX_SCORE, MAX_SCORE, "the score"),
            readInteger<std::uint64_t>(words[2], 0, UINT64_MAX, "the node count")};
}

/// The positions that earlier runs of this build solved.
std::vector<search::SolvedOpening> resumeBuild(Journal& journal) {
    std::vector<search::SolvedOpening> solved;
    bool hasHeader = false;
    journal.resume(
        [&](const TextLine& line) {
            if (hasHeader) {
                solved.push_back(Field{line, "", line.text}.readWith(parseJournalEntry));
            } else {
                readFields({line}, "journal", JOURNAL_VERSION);
                hasHeader = true;
            }
        },
        [&] {
            if (!hasHeader) throw BadInput("this is not the journal of a book");
        });
    return solved;
}

/// Prints the counts, and returns how many positions are missing or contradict their children.
int printCensus(const Book& book, int discs, const Console& console) {
    constexpr std::string_view ROW = "{:>5} {:>8} {:>9} {:>7} {:>10} {:>13}\n";
    console.out << fmt::format(ROW, "Discs", "All", "Red wins", "Draw", "Red loses",
                               "Already over");
    int faults = 0;
    int row = 0;
    for (const search::Census& census : takeCensus(book, discs)) {
        console.out << fmt::format(ROW, ++row, census.all, census.redWins, census.draws,
                                   census.redLoses, census.alreadyOver);
        faults += census.missing + census.inconsistent;
    }
    return faults;
}

/// Solves entries again without the book, and returns how many differ.
int checkSample(const Book& book, const BookFlags& flags, const Options& options,
                const Console& console) {
    EngineOptions withoutBook = options.engineOptions();
    withoutBook.useBook = false;
    const Engine engine(withoutBook);
    ProgressLine progress(console);
    Dice dice(flags.seed.value_or(1), 0);
    int faults = 0;
    for (int done = 0; done < flags.sample; ++done) {
        if (!randomEntryIsRight(book, dice, engine, options.limits({}))) ++faults;
        progress.updateCount("solving a sample", done + 1, flags.sample);
    }
    return faults;
}

int buildBookCommand(const BookFlags& flags, const Options& options, const Console& console) {
    const Board root = Notation().play(analysisBoard(), flags.from);
    if (root.isOver()) throw UsageError("--from is a finished game: " + howItEnded(root));
    search::BookPlan plan{root.moves(), flags.discs, flags.extra, options.threadCount(),
                          options.engineOptions().hashMegabytes};
    if (std::ssize(plan.root) > plan.discs) throw UsageError("--from has more moves than --discs");

    refuseToReplaceOtherFile(flags.file);
    Journal journal(flags.file + ".journal", fmt::format("connect4 journal {}\n", JOURNAL_VERSION),
                    "build");
    plan.alreadySolved = resumeBuild(journal);
    if (!plan.alreadySolved.empty()) {
        console.err << fmt::format("Resuming with {} positions solved\n",
                                   plan.alreadySolved.size());
    }
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    plan.onSolved = [&](const search::SolvedOpening& solved) {
        journal.append(
            fmt::format("{} {} {}\n", Notation().moves(solved.moves), solved.score, solved.nodes));
    };
    plan.onProgress = [&](const std::string& stage, std::size_t done, std::size_t total) {
        progress.updateCount(stage, done, total);
    };
    const Book::Scores scores = buildBook(plan);
    const std::string bytes = Book::encode(scores);
    replaceFile(flags.file, bytes);
    progress.clear();
    console.out << fmt::format("{}: {} positions in {} bytes\n", shown(flags.file), scores.size(),
                               bytes.size());
    return 0;
}

int verifyBookCommand(const BookFlags& flags, const Options& options, const Console& console) {
    const Book book = flags.file.empty() ? Book::builtIn() : loadBook(flags.file);
    const int faults = printCensus(book, flags.discs, console);
    const int wrong = checkSample(book, flags, options, console);
    console.out << fmt::format(
        "{} entries; {} positions missing or inconsistent; {} of {} solved again differ\n",
        book.size(), faults, wrong, flags.sample);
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
