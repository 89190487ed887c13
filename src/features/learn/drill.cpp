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

/// The cards that are due, and then the likeliest of the new ones.
std::vector<const Card*> cardsOfRound(Side side, int today, View& view, const Context& context) {
    Deck deck(side, Progress(context), today);
    if (side == Side::RED && !deck.unseen.empty()) {
        view.runWork("Choosing the cards", {},
                     [&](const SearchLimits&) { putLikeliestFirst(deck.unseen); });
    }
    deck.unseen.resize(std::min(deck.unseen.size(), MAX_NEW_IN_A_ROUND));
    std::vector<const Card*> cards = deck.due;
    cards.insert(cards.end(), deck.unseen.begin(), deck.unseen.end());
    cards.resize(std::min(cards.size(), MAX_IN_A_ROUND));
    return cards;
}

std::string taskOf(const Card& card, bool isNew) {
    if (card.column) {
        return isNew ? "This card is new, and serves its mirror image too. Play its move, and "
                       "remember it."
                     : "Recall the card, and play its move.";
    }
    return isNew ? "This diagram is new. Win by its rules, and remember its marks."
                 : "A diagram begins here. Recall its marks, and win by its rules.";
}

}  // namespace

Next drill(Side side, int today, View& view, const Context& context) {
    Progress progress(context);
    std::vector<const Card*> queue = cardsOfRound(side, today, view, context);
    if (queue.empty()) {
        view.say("Nothing is due today.");
        return actions::CLOSE;
    }
    int taught = 0;
    int right = 0;
    int missed = 0;
    while (!queue.empty()) {
        const Card& card = *queue.front();
        queue.erase(queue.begin());
        const bool isNew = !progress.schedules().contains(keyOf(card));
        const Schedule schedule = progress.schedules()[keyOf(card)];
        const auto [moves, form] = formToAsk(card, schedule.streak);

        Exercise exercise{{.moves = moves},
                          side == Side::RED ? "Red's strategy" : "Black's openings",
                          taskOf(card, isNew)};
        exercise.score = [&](bool /*unaided*/) {
            return fmt::format("{} new, {} right, {} missed, {} left", taught, right, missed,
                               queue.size());
        };
        exercise.onMiss = [&] {
            ++(isNew ? taught : missed);
            progress.setSchedule(card, {0, today});
            queue.insert(queue.begin() + std::min(CARDS_BEFORE_A_REPEAT, std::ssize(queue)), &card);
        };
        exercise.onSolved = [&](bool unaided) -> std::string {
            if (!unaided) return "This card comes back in this round.";
            const Schedule later = afterRightAnswer(schedule, today);
            progress.setSchedule(card, later);
            ++right;
            return "This card comes back in " + counted(later.due - today, "day") + '.';
        };
        Next next = playCard(exercise, form, isNew, view, context);
        if (next.action != NEXT) return next;
    }
    view.say(fmt::format("The round is over: {} right, {} missed.", right, missed));
    if (side == Side::RED) view.say(describeShareWon(Deck(side, progress, today)));
    return actions::CLOSE;
}

}  // namespace connect4::learn
