#include "features/learn/openings/drill_schedule.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <map>

#include "board/text/notation.hpp"

namespace connect4 {

int dayNow() {
    constexpr std::time_t SECONDS_PER_DAY = 86400;
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return static_cast<int>(std::max<std::time_t>(now + local.tm_gmtoff, 0) / SECONDS_PER_DAY);
}

std::string cardNameOf(const RepertoireEntry& entry) {
    return entry.moves.empty() ? "" : Notation().moves(entry.moves);
}

CourseProgress::Card cardAfter(CourseProgress::Card card, bool right, int today) {
    static constexpr std::array DAYS_PUT_OFF{1, 3, 7, 16, 35, 80, 180};
    if (!right) return {0, today};
    if (card.due > today) return card;  // another copy of the program has counted it
    const int step = std::min(card.streak, static_cast<int>(DAYS_PUT_OFF.size()) - 1);
    return {step + 1, today + DAYS_PUT_OFF.at(step)};
}

DrillDeck::DrillDeck(const Repertoire& repertoire, Side side, const CourseProgress& progress,
                     int today) {
    std::multimap<int, RepertoireEntry> byDay;
    for (const RepertoireEntry& entry : repertoire.entries()) {
        if (entry.side() != side) continue;
        const auto card = progress.cards.find(cardNameOf(entry));
        if (card == progress.cards.end()) {
            unseen.push_back(entry);
        } else {
            byDay.emplace(card->second.due, entry);
        }
    }
    for (const auto& [day, entry] : byDay) {
        if (day > today) {
            daysToWait = day - today;
            break;
        }
        due.push_back(entry);
    }
}

std::vector<RepertoireEntry> DrillDeck::round() const {
    std::vector<RepertoireEntry> entries = due;
    for (std::size_t i = 0; i < std::min(unseen.size(), MAX_NEW_IN_A_ROUND); ++i) {
        entries.push_back(unseen[i]);
    }
    entries.resize(std::min(entries.size(), MAX_IN_A_ROUND));
    return entries;
}

}  // namespace connect4
