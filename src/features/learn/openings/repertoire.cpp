#include "features/learn/openings/repertoire.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "board/text/notation.hpp"
#include "player/player.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view repertoire();
}  // namespace connect4::embedded

namespace connect4::learn {
namespace {

constexpr std::string_view REPERTOIRE_HEADER = "connect4 openings 1";
/// In the order of Outcome.
constexpr std::array<std::string_view, 3> RESULT_WORDS{"loss", "draw", "win"};

RepertoireEntry readRepertoireLine(std::string_view line) {
    const Notation notation;
    const std::vector<std::string_view> words = split(line, " ");
    if (words.size() < 3) throw BadInput(inQuotes(line) + " lacks an answer or a result");
    const auto result = std::ranges::find(RESULT_WORDS, words[2]) - RESULT_WORDS.begin();
    if (result == std::ssize(RESULT_WORDS)) throw BadInput(inQuotes(words[2]) + " is not a result");

    Board board = notation.play(analysisBoard(), words[0]);
    const auto legalColumn = [&](std::string_view word) {
        const int column = notation.readColumn(word);
        if (!board.isLegal(column)) throw BadInput(notation.whyIllegal(board, column));
        return column;
    };
    RepertoireEntry entry{board.moves(), legalColumn(words[1]), static_cast<Outcome>(result - 1)};
    board.drop(entry.answer);
    for (std::size_t i = 3; i < words.size(); ++i) {
        const std::vector<std::string_view> parts = split(words[i], ":");
        if (parts.size() != 2) throw BadInput(inQuotes(words[i]) + " is not COLUMN:PERCENT");
        entry.replies.push_back({legalColumn(parts[0]), readInteger(parts[1], 1, 100, "a share")});
    }
    return entry;
}

}  // namespace

Board RepertoireEntry::board() const {
    return analysisBoard({}, moves);
}

RepertoireEntry RepertoireEntry::mirrored() const {
    const auto flip = [](int& column) { column = Rules{}.columns() - 1 - column; };
    RepertoireEntry image = *this;
    std::ranges::for_each(image.moves, flip);
    std::ranges::for_each(image.replies, flip, &LikelyReply::column);
    flip(image.answer);
    return image;
}

bool RepertoireEntry::isAnswer(int column) const {
    return column == answer || (column == mirrored().answer && isOwnMirrorImage(board()));
}

Repertoire::Repertoire(std::vector<RepertoireEntry> entries) : entries_(std::move(entries)) {
    for (const RepertoireEntry& entry : entries_) {
        if (!byShape_.emplace(shapeOf(entry.board()), byShape_.size()).second) {
            throw BadInput("the position " + Notation().moves(entry.moves) + " is given twice");
        }
    }
}

Repertoire Repertoire::parse(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, "\r\n");
    if (lines.empty() || lines[0] != REPERTOIRE_HEADER) {
        throw BadInput("a repertoire must begin with " + inQuotes(REPERTOIRE_HEADER));
    }
    std::vector<RepertoireEntry> entries;
    for (std::size_t i = 1; i < lines.size(); ++i) entries.push_back(readRepertoireLine(lines[i]));
    return Repertoire(std::move(entries));
}

std::string Repertoire::toText() const {
    const Notation notation;
    std::string text = std::string(REPERTOIRE_HEADER) + '\n';
    for (const RepertoireEntry& entry : entries_) {
        text += notation.moves(entry.moves) + ' ' + notation.column(entry.answer) + ' ';
        text += RESULT_WORDS.at(static_cast<int>(entry.result) + 1);
        for (const auto& [column, percent] : entry.replies) {
            text += ' ' + notation.column(column) + ':' + std::to_string(percent);
        }
        text += '\n';
    }
    return text;
}

const Repertoire& Repertoire::builtIn() {
    static const Repertoire BUILT_IN = parse(embedded::repertoire());
    return BUILT_IN;
}

int Repertoire::sizeFor(Side side) const {
    return static_cast<int>(std::ranges::count(entries_, side, &RepertoireEntry::side));
}

std::optional<RepertoireEntry> Repertoire::find(const Board& board) const {
    if (board.rules() != Rules{}) return std::nullopt;
    const auto found = byShape_.find(shapeOf(board));
    if (found == byShape_.end()) return std::nullopt;
    RepertoireEntry entry = entries_[found->second];
    if (entry.board().grid() != board.grid()) {
        entry = entry.mirrored();
    }
    entry.moves = board.moves();
    return entry;
}

}  // namespace connect4::learn
