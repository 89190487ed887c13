#include "features/learn/repertoire.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <utility>

#include "player/search/budget.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view repertoire();
}  // namespace connect4::embedded

namespace connect4::learn {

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

Advice RepertoireEntry::advice(const Engine& engine, const SearchLimits& limits) const {
    const Budget budget(limits);
    const Analysis analysis = engine.analyze(board(), budget.left(0.7));
    return {analysis, verdictOnPosition(board(), analysis), answer,
            explainMove(board(), answer, verdictOn(analysis, answer), engine,
                        limitedTo(budget.left(), TIME_TO_EXPLAIN))};
}

Repertoire parseRepertoire(std::string_view text) {
    const Notation notation;
    Repertoire entries;
    for (const std::string_view line : split(text.substr(text.find('\n')), "\r\n")) {
        const std::vector<std::string_view> words = split(line, " :");
        RepertoireEntry& entry = entries.emplace_back();
        entry.moves = notation.play(analysisBoard(), words.at(0)).moves();
        entry.answer = notation.readColumn(words.at(1));
        if (words.at(2) != "win") entry.result = words[2] == "draw" ? Outcome::DRAW : Outcome::LOSS;
        for (std::size_t i = 3; i < words.size(); i += 2) {
            const int percent = readInteger(words.at(i + 1), 1, 100, "a share");
            entry.replies.push_back({notation.readColumn(words[i]), percent});
        }
    }
    return entries;
}

std::optional<RepertoireEntry> findOpening(const Board& board, const Repertoire& repertoire) {
    const auto found = std::ranges::find_if(repertoire, [&](const RepertoireEntry& each) {
        return each.moves.size() == board.moves().size() && shapeOf(each.board()) == shapeOf(board);
    });
    if (found == repertoire.end() || board.rules() != Rules{}) return std::nullopt;
    RepertoireEntry entry = found->board().grid() == board.grid() ? *found : found->mirrored();
    entry.moves = board.moves();
    return entry;
}

const Repertoire& builtInRepertoire() {
    static const Repertoire BUILT_IN = parseRepertoire(embedded::repertoire());
    return BUILT_IN;
}

int dayNow() {
    constexpr std::time_t SECONDS_PER_DAY = 86400;
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return static_cast<int>(std::max<std::time_t>(now + local.tm_gmtoff, 0) / SECONDS_PER_DAY);
}

Card afterRightAnswer(Card card, int today) {
    static constexpr std::array DAYS_PUT_OFF{1, 3, 7, 16, 35, 80, 180};
    if (card.due > today) return card;  // another copy of the program has counted it
    const int step = std::min(card.streak, static_cast<int>(DAYS_PUT_OFF.size()) - 1);
    return {step + 1, today + DAYS_PUT_OFF.at(step)};
}

Deck::Deck(Side side, const Progress& progress, int today) {
    const std::map<std::string, Card> cards = progress.cards();
    for (const RepertoireEntry& entry : builtInRepertoire()) {
        if (entry.side() != side) continue;
        if (!cards.contains(entry.name())) {
            unseen.push_back(entry);
        } else if (cards.at(entry.name()).due <= today) {
            due.push_back(entry);
        }
    }
    std::ranges::sort(due, {}, [&](const RepertoireEntry& entry) {
        return std::pair(cards.at(entry.name()).due, entry.moves);
    });
}

}  // namespace connect4::learn
