#include "features/analysis/book/book_journal.hpp"

#include <fmt/format.h>

#include <utility>

#include "board/text/notation.hpp"
#include "textui/text.hpp"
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

BookJournal::BookJournal(std::filesystem::path path)
    : journal_(std::move(path), fmt::format("connect4 journal {}\n", JOURNAL_VERSION), "build") {
    bool begun = false;
    const auto take = [&](const TextLine& line) {
        if (std::exchange(begun, true)) {
            entries_.push_back(Field{line, "", line.text}.readWith(parseEntry));
        } else {
            readFields({line}, "journal", JOURNAL_VERSION);
        }
    };
    journal_.resume(take, [&] {
        if (!begun) throw BadInput("this is not the journal of a book");
    });
}

void BookJournal::append(const search::SolvedOpening& solved) {
    journal_.append(
        fmt::format("{} {} {}\n", Notation().moves(solved.moves), solved.score, solved.nodes));
}

}  // namespace connect4
