// The drill, which teaches each card and then asks it at growing intervals.

#include <algorithm>
#include <utility>

#include "features/learn/course.hpp"

namespace connect4::learn {
namespace {

constexpr std::size_t MAX_NEW_IN_A_ROUND = 8;
constexpr std::size_t MAX_IN_A_ROUND = 20;
constexpr std::ptrdiff_t CARDS_BEFORE_A_REPEAT = 3;

/// Games come either way round, and a diagram may serve several positions. So a card is asked in
/// another form after each right answer.
std::pair<std::vector<int>, CardInPlay> formToAsk(const Card& card, int streak) {
    std::vector<int> moves = card.positions.at(streak % card.positions.size());
    CardInPlay form{.column = card.column};
    if (streak > 0 && streak % 2 == 0) {
        for (int& move : moves) move = NUM_COLUMNS - 1 - move;
        if (form.column) form.column = NUM_COLUMNS - 1 - *form.column;
    }
    return {moves, Strategy::builtIn().cardAt(analysisBoard({}, moves)).value_or(form)};
}

struct DrillRound {
    std::vector<const Card*> queue;
    std::string title;
    int today = 0;
    int right = 0;
    int missed = 0;
};

/// Takes the first card off the queue and asks it, or teaches it if it is new.
Next askNextCard(DrillRound& round, View& view, const Context& context) {
    const Card& card = *round.queue.front();
    round.queue.erase(round.queue.begin());
    Progress progress(context);
    const bool isNew = !progress.schedules().contains(keyOf(card));
    const Schedule schedule = progress.schedules()[keyOf(card)];
    const auto [moves, form] = formToAsk(card, schedule.streak);

    Exercise exercise{{.moves = moves}, round.title};
    exercise.score = [&](bool /*unaided*/) {
        return fmt::format("{} right, {} missed, {} to come", round.right, round.missed,
                           round.queue.size());
    };
    exercise.onMiss = [&] {
        if (!isNew) ++round.missed;
        progress.setSchedule(card, {0, round.today});
        const auto place = std::min(CARDS_BEFORE_A_REPEAT, std::ssize(round.queue));
        round.queue.insert(round.queue.begin() + place, &card);
    };
    exercise.onSolved = [&](bool unaided) -> std::string {
        if (!unaided) return "This card comes back in this round.";
        const Schedule next = afterRightAnswer(schedule, round.today);
        progress.setSchedule(card, next);
        ++round.right;
        return "This card comes back in " + counted(next.due - round.today, "day") + '.';
    };
    if (form.column) {
        exercise.words = isNew ? "This card is new. Play its move, and remember it."
                               : "Recall the card, and play its move.";
    } else {
        exercise.words = isNew ? "This diagram is new. Win by its rules, and remember its marks."
                               : "A diagram begins here. Recall its marks, and win by its rules.";
    }
    return playCard(exercise, form, isNew, view, context);
}

}  // namespace

Next drill(Side side, int today, View& view, const Context& context) {
    Deck deck(side, Progress(context), today);
    if (side == Side::RED && !deck.unseen.empty()) {
        view.runWork("Choosing the cards", {},
                     [&](const SearchLimits&) { putLikeliestFirst(deck.unseen); });
    }
    deck.unseen.resize(std::min(deck.unseen.size(), MAX_NEW_IN_A_ROUND));
    DrillRound round{deck.due, side == Side::RED ? "Red's strategy" : "Black's openings", today};
    round.queue.insert(round.queue.end(), deck.unseen.begin(), deck.unseen.end());
    round.queue.resize(std::min(round.queue.size(), MAX_IN_A_ROUND));
    if (round.queue.empty()) {
        view.say("Nothing is due today.");
        return actions::CLOSE;
    }
    while (!round.queue.empty()) {
        if (Next next = askNextCard(round, view, context); next.action != NEXT) return next;
    }
    view.say(fmt::format("The round is over: {} right, {} missed.", round.right, round.missed));
    if (side == Side::RED) view.say(describeShareWon(Deck(side, Progress(context), today)));
    return actions::CLOSE;
}

}  // namespace connect4::learn
