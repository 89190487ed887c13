#include "textui/storage/book_journal.hpp"

#include <fmt/format.h>

#include "board/text/notation.hpp"
#include "board/text/words.hpp"
#include "player/player.hpp"
#include "player/search/score.hpp"
#include "textui/storage/fields.hpp"

namespace connect4 {
namespace {

constexpr int JOURNAL_VERSION = 1;

search::SolvedOpening parseEntry(std::string_view line) {
    const std::vector<std::string_view> words = split(line, " \r");
    if (words.size() != 3) throw BadInput("expected moves, a score and a node count");
    constexpr int MOST = winScore(NUM_COLUMNS * NUM_ROWS);
    return {Notation().play(analysisBoard(), words[0]).moves(),
            readInteger(words[1], -MOST, MOST, "the score"),
            readInteger<std::uint64_t>(words[2], 0, UINT64_MAX, "the node count")};
}

}  // namespace

BookJournal::BookJournal(std::filesystem::path path) : path_(std::move(path)) {
    if (!fileExists(path_)) {
        replaceFile(path_, fmt::format("connect4 journal {}\n", JOURNAL_VERSION));
    }
    lock_ = tryToLock(path_);
    if (!lock_.isOpen()) throw std::runtime_error(shown(path_) + " is in use by another build");
    read();
    out_.open(path_, std::ios::app);
}

void BookJournal::read() {
    std::ifstream in = openForReading(path_);
    std::uintmax_t wholeBytes = 0;
    TextLine line;
    try {
        // A last line with no newline was cut off by the kill, and is dropped.
        while (std::getline(in, line.text) && !in.eof()) {
            wholeBytes += line.text.size() + 1;
            if (++line.number == 1) {
                readFields({line}, "journal", JOURNAL_VERSION);
            } else {
                entries_.push_back(Field{line, "", line.text}.readWith(parseEntry));
            }
        }
        if (line.number == 0) throw BadInput("this is not the journal of a book");
    } catch (const BadInput& error) {
        throw error.within(shown(path_));
    }
    std::filesystem::resize_file(path_, wholeBytes);
}

void BookJournal::append(const search::SolvedOpening& solved) {
    out_ << fmt::format("{} {} {}\n", Notation().moves(solved.moves), solved.score, solved.nodes);
    if (!out_.flush()) throw std::runtime_error("cannot write " + shown(path_));
}

}  // namespace connect4
