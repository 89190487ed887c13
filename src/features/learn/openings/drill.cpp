#include "features/learn/openings/drill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <utility>

#include "features/learn/exercise.hpp"
#include "features/learn/menu_loop.hpp"
#include "features/learn/openings/browser.hpp"
#include "features/learn/proven_moves.hpp"

namespace connect4::learn {
namespace {

constexpr std::ptrdiff_t CARDS_BEFORE_A_REPEAT = 3;

std::string cardNameOf(const RepertoireEntry& entry) {
    return Notation().moves(entry.moves);
}

struct DrillRound {
    std::vector<RepertoireEntry> queue;
    int today = 0;
    int right = 0;
    int missed = 0;
};

class CardExercise final : public Exercise {
public:
    /// `card` is empty for a position that is new. `asked` is `stored`, or its mirror image.
    CardExercise(RepertoireEntry stored, const RepertoireEntry& asked, std::optional<Card> card,
                 DrillRound& round, View& where, const Context& settings)
        : Exercise(
              {.moves = asked.moves,
               .goal = asked.result == Outcome::WIN ? Puzzle::Goal::KEEP_WIN : Puzzle::Goal::HOLD},
              "Openings for " + nameOf(asked.side()) + ": drill",
              card ? "Find the repertoire's move, which " + describeAim(asked.result) + '.'
                   : "This position is new. Play the move that is shown, and remember it.",
              where, settings),
          stored_(std::move(stored)),
          asked_(asked),
          card_(card),
          round_(round) {}

private:
    std::string score() const override {
        return fmt::format("{} right, {} missed, {} to come", round_.right, round_.missed,
                           round_.queue.size());
    }

    std::string task() const override { return nameOf(asked_.side()) + " to move"; }

    Advice adviceFor(const Board& board, const SearchLimits& limits) const override {
        return adviceOnMove(board, asked_.answer, context.engine, limits);
    }

    void tryMove(int column) override {
        if (asked_.isAnswer(column)) {
            if (column != asked_.answer) asked_ = asked_.mirrored();
            return solve(asked_.board().after(column));
        }
        const Outcome outcome = work("Checking", [&](const SearchLimits& limits) {
            return outcomeOfMove(asked_.board(), column, context.engine, limits);
        });
        if (outcome < asked_.result) return refute(column);
        view.say(describeOtherMove(asked_, column, outcome, context.notationFor({})) +
                 " Try another.");
    }

    /// Teaching a new position comes here too, since that shows its move.
    void onMiss() override {
        if (card_) ++round_.missed;
        Progress(context).setCard(cardNameOf(stored_), cardAfter({}, false, round_.today));
        std::vector<RepertoireEntry>& queue = round_.queue;
        queue.insert(queue.begin() + std::min(CARDS_BEFORE_A_REPEAT, std::ssize(queue)), stored_);
    }

    std::string onSolved() override {
        std::string when = "in this round";
        if (card_ && isUnaided()) {
            const Card next = cardAfter(*card_, true, round_.today);
            Progress(context).setCard(cardNameOf(stored_), next);
            ++round_.right;
            when = "in " + counted(next.due - round_.today, "day");
        }
        return fmt::format("{} This position comes back {}.",
                           describeReplies(asked_, context.notationFor({})), when);
    }

    RepertoireEntry stored_;
    RepertoireEntry asked_;
    std::optional<Card> card_;
    DrillRound& round_;
};

Next askFirstCard(DrillRound& round, View& view, const Context& context) {
    const RepertoireEntry entry = round.queue.front();
    round.queue.erase(round.queue.begin());
    const std::map<std::string, Card> cards = Progress(context).cards();
    const auto found = cards.find(cardNameOf(entry));
    const auto card = found == cards.end() ? std::nullopt : std::optional(found->second);
    // Games come either way round, so a position that is known is asked in both.
    const bool flips = card && card->streak > 0 && card->streak % 2 == 0;
    CardExercise exercise(entry, flips ? entry.mirrored() : entry, card, round, view, context);
    if (!card) exercise.showSolution();
    return exercise.run();
}

std::string describeDeck(const Deck& deck) {
    if (deck.round().empty()) {
        return "nothing is due for " + counted(deck.daysToWait.value_or(1), "day");
    }
    return fmt::format("{} due, {} not yet seen", deck.due.size(), deck.unseen.size());
}

}  // namespace

int dayNow() {
    constexpr std::time_t SECONDS_PER_DAY = 86400;
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return static_cast<int>(std::max<std::time_t>(now + local.tm_gmtoff, 0) / SECONDS_PER_DAY);
}

Card cardAfter(Card card, bool right, int today) {
    static constexpr std::array DAYS_PUT_OFF{1, 3, 7, 16, 35, 80, 180};
    if (!right) return {0, today};
    if (card.due > today) return card;  // another copy of the program has counted it
    const int step = std::min(card.streak, static_cast<int>(DAYS_PUT_OFF.size()) - 1);
    return {step + 1, today + DAYS_PUT_OFF.at(step)};
}

Deck::Deck(Side side, const Progress& progress, int today) {
    const std::map<std::string, Card> cards = progress.cards();
    std::multimap<int, RepertoireEntry> byDay;
    for (const RepertoireEntry& entry : Repertoire::builtIn().entries()) {
        if (entry.side() != side) continue;
        const auto card = cards.find(cardNameOf(entry));
        if (card == cards.end()) {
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

std::vector<RepertoireEntry> Deck::round() const {
    std::vector<RepertoireEntry> entries = due;
    for (std::size_t i = 0; i < std::min(unseen.size(), MAX_NEW_IN_A_ROUND); ++i) {
        entries.push_back(unseen[i]);
    }
    entries.resize(std::min(entries.size(), MAX_IN_A_ROUND));
    return entries;
}

Next drillOpenings(Side side, int today, View& view, const Context& context) {
    const Deck deck(side, Progress(context), today);
    DrillRound round{deck.round(), today};
    if (round.queue.empty()) {
        view.say(sentence(describeDeck(deck)));
        return actions::CLOSE;
    }
    while (!round.queue.empty()) {
        if (Next next = askFirstCard(round, view, context); next.action != NEXT) return next;
    }
    view.say(fmt::format("The round is over: {} right, {} missed.", round.right, round.missed));
    return actions::CLOSE;
}

Next openOpenings(View& view, const Context& context) {
    return loopMenu(view, [&] {
        Choices choices{{"Openings", {}}};
        for (const Side side : BOTH_SIDES) {
            choices.add({"Browse as " + nameOf(side),
                         side == Side::RED ? "a winning answer to each likely defence"
                                           : "how to punish or hold each first move"},
                        [&, side] { return browseOpenings(side, view, context); });
            choices.add(
                {"Drill as " + nameOf(side), describeDeck({side, Progress(context), dayNow()})},
                [&, side] { return drillOpenings(side, dayNow(), view, context); });
        }
        return choices;
    });
}

}  // namespace connect4::learn
