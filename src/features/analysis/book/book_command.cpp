#include <fmt/format.h>

#include <iterator>

#include "features/analysis/book/book_builder.hpp"
#include "features/analysis/book/census.hpp"
#include "player/support/dice.hpp"
#include "textui/command_line.hpp"
#include "features/analysis/book/book_journal.hpp"
#include "textui/storage/fields.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

using search::Book;

Book loadBook(const std::filesystem::path& path) {
    constexpr std::size_t MAX_BOOK_BYTES = std::size_t{64} << 20;
    return readStream(path, [](std::istream& file) {
        std::string bytes;
        for (char byte = 0; bytes.size() < MAX_BOOK_BYTES && file.get(byte);) bytes += byte;
        return Book(bytes);
    });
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

/// Solves entries again from nothing, and returns how many differ.
int checkSample(const Book& book, const Options& options, const Console& console) {
    EngineOptions withoutBook = options.engineOptions();
    withoutBook.useBook = false;
    const Engine engine(withoutBook);
    ProgressLine progress(console);
    Dice dice(options.seed.value_or(1), 0);
    int faults = 0;
    for (int done = 0; done < options.book.sample; ++done) {
        if (!randomEntryHolds(book, dice, engine, options.limits({}))) ++faults;
        progress.updateCount("solving a sample", done + 1, options.book.sample);
    }
    return faults;
}

int buildBookCommand(const Options& options, const Console& console) {
    search::BookPlan plan{Notation().play(analysisBoard(), options.book.from).moves(),
                          options.book.discs, options.book.extra, options.threadCount(),
                          options.engineOptions().hashMegabytes};
    if (std::ssize(plan.root) > plan.discs) throw UsageError("--from has more moves than --discs");

    BookJournal journal(options.file + ".journal");
    plan.alreadySolved = journal.takeEntries();
    if (!plan.alreadySolved.empty()) {
        console.err << fmt::format("Resuming with {} positions solved\n",
                                   plan.alreadySolved.size());
    }
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    plan.onSolved = [&](const search::SolvedOpening& solved) { journal.append(solved); };
    plan.onProgress = [&](const std::string& stage, std::size_t done, std::size_t total) {
        progress.updateCount(stage, done, total);
    };
    const Book::Scores scores = buildBook(plan);
    const std::string bytes = Book::encode(scores);
    replaceFile(options.file, bytes);
    progress.clear();
    console.out << fmt::format("{}: {} positions in {} bytes\n", shown(options.file), scores.size(),
                               bytes.size());
    return 0;
}

int verifyBookCommand(const Options& options, const Console& console) {
    const Book book = options.file.empty() ? Book::builtIn() : loadBook(options.file);
    const int faults = printCensus(book, options.book.discs, console);
    const int wrong = checkSample(book, options, console);
    console.out << fmt::format(
        "{} entries; {} positions missing or inconsistent; {} of {} solved again differ\n",
        book.size(), faults, wrong, options.book.sample);
    return faults + wrong == 0 ? 0 : EXIT_BAD_DATA;
}

}  // namespace

void addBook(const Flags& program) {
    Options& options = program.options;
    const Flags book = program.family("book", "Build or verify the 7x6 opening book");
    const Flags build =
        book.command("build", "Build a book; run it again to resume", buildBookCommand);
    build.text("file", "FILE", options.file, "Where to write it").required();
    build.text("--from", "MOVES", options.book.from, "Cover only what follows these moves");
    build.number("--extra", options.book.extra, 0, 10000000,
                 "Extend this many costly deeper positions");

    const Flags verify =
        book.command("verify", "Count a book's results and check them", verifyBookCommand);
    verify.text("file", "FILE", options.file, "The book (default: the built-in one)");
    verify.number("--sample", options.book.sample, 0, 10000000,
                  "Solve this many entries again (default 20)");
    verify.seed();
    for (const Flags& command : {build, verify}) {
        command.number("--discs", options.book.discs, 1, 40,
                       "Every position up to this many discs (default 8)");
        command.resources();
    }
}

}  // namespace connect4
