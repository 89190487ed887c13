#include "features/learn/record/playing_record.hpp"

#include <algorithm>
#include <utility>

#include "player/minimax_player.hpp"

namespace connect4 {
namespace {

constexpr int WINS_TO_MOVE_UP = 3;
/// Once may be chance.
constexpr int MISSES_OF_A_HABIT = 2;
/// So many misses in the latest games are worth puzzles even after the lesson.
constexpr int MISSES_TO_PRACTISE = 4;
constexpr int LEVEL_FOR_THE_CLIMB = 8;

std::optional<int> levelOutgrownIn(const std::vector<PastGame>& games) {
    std::optional<int> level;
    int wins = 0;
    for (const PastGame& game : games) {
        if (!game.isRated()) continue;
        if (game.winner != game.person || (level && level != game.level())) break;
        level = game.level();
        if (++wins == WINS_TO_MOVE_UP) return level;
    }
    return std::nullopt;
}

void addResultOf(const PastGame& game, PlayingRecord& record) {
    const std::optional<int> level = game.level();
    for (auto* results : {&record.total, level ? &record.byLevel[*level] : &record.others}) {
        results->add(game.winner, game.person);
        if (game.winner == game.person && !game.record.help.empty()) ++results->helpedWins;
    }
}

bool hasPuzzlesAbout(Idea idea) {
    return idea >= Idea::DOUBLE_THREAT && idea <= Idea::PARITY_THREAT;
}

}  // namespace

PlayingRecord recordOf(const std::vector<PastGame>& games, const GameSummaries& summaries) {
    PlayingRecord record{.rating = ratePerson(games), .outgrownLevel = levelOutgrownIn(games)};
    std::map<Idea, int> misses;
    for (const PastGame& game : games) {
        addResultOf(game, record);
        const auto found = summaries.find(reviewKeyOf(game.record));
        if (found == summaries.end()) {
            ++record.unreviewed;
            continue;
        }
        const GameSummary& summary = found->second;
        if (summary.basis == GameSummary::Basis::HURRIED) ++record.hurried;
        const std::optional<int> accuracy = summary.accuracy.at(indexOf(game.person));
        if (accuracy && game.record.help.empty()) {
            record.accuracies.push_back({game.day, *accuracy, summary.isEstimate()});
        }
        if (record.gamesForIdeas == PlayingRecord::GAMES_FOR_IDEAS) continue;
        ++record.gamesForIdeas;
        for (const Idea idea : summary.missed.at(indexOf(game.person))) ++misses[idea];
    }
    std::ranges::reverse(record.accuracies);
    for (const auto& [idea, times] : misses) record.missed.push_back({idea, times});
    std::ranges::sort(record.missed, {}, [](const PlayingRecord::MissedIdea& missed) {
        return std::pair(-missed.times, missed.idea);
    });
    return record;
}

NextStep nextStepFor(const PlayingRecord& record, const std::vector<CourseLesson>& lessons,
                     const std::set<std::string>& done) {
    using enum NextStep::Kind;
    const int level = record.rating ? record.rating->suitingLevel : LEVEL_TO_BEGIN_WITH;
    if (record.outgrownLevel && *record.outgrownLevel < Level::PERFECT) {
        return {MOVE_UP, std::max(level, *record.outgrownLevel + 1)};
    }
    for (const auto& [idea, times] : record.missed) {
        for (const CourseLesson& lesson : lessons) {
            const bool cures = std::ranges::count(lesson.teaches, idea) > 0;
            if (times >= MISSES_OF_A_HABIT && cures && !done.contains(lesson.key())) {
                return {LESSON, level, idea, &lesson};
            }
        }
    }
    if (level >= LEVEL_FOR_THE_CLIMB) return {CLIMB, level};
    if (done.empty() && record.total.losses > 0 && !lessons.empty()) {
        return {LESSON, level, Idea::NONE, lessons.data()};
    }
    for (const auto& [idea, times] : record.missed) {
        if (times >= MISSES_TO_PRACTISE && hasPuzzlesAbout(idea)) return {PUZZLES, level, idea};
    }
    return {PLAY, level};
}

}  // namespace connect4
