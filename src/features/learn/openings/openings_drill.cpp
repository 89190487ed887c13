#include "features/learn/openings/openings_drill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "features/learn/proven_moves.hpp"
#include "features/learn/openings/drill_schedule.hpp"
#include "features/learn/openings/opening_phrases.hpp"
#include "features/learn/slip.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

constexpr std::ptrdiff_t CARDS_BEFORE_A_MISS_RETURNS = 3;

class OpeningsDrill final : public Activity {
public:
    OpeningsDrill(std::vector<RepertoireEntry> round, int today,
                  ProgressKeeper<CourseProgress>& keeper, View& where, const Context& settings)
        : Activity(where, settings), queue_(std::move(round)), today_(today), keeper_(keeper) {
        drawCard();
    }

private:
    /// The position that is being asked.
    struct Turn {
        RepertoireEntry stored{};
        /// The same, or its mirror image.
        RepertoireEntry entry{};
        bool missed = false;
        bool answered = false;
        std::optional<Exploration> slip{};
        std::optional<Reason> reason{};
        Annotation marked{};
        std::string news{};
    };

    std::vector<Command> commands() const override {
        using enum Command;
        if (turn_.slip) return {RETRY, SOLUTION, EXPLORE, NEXT, DONE, MENU, QUIT};
        if (turn_.answered) return {NEXT, WHY, EXPLORE, DONE, MENU, QUIT};
        return {DROP, SOLUTION, NEXT, DONE, MENU, QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        switch (request.command) {
            case Command::DROP: tryMove(request.column); break;
            case Command::RETRY:
                turn_.slip.reset();
                turn_.news = "Look for another move, or ask for the solution.";
                break;
            case Command::SOLUTION:
                miss();
                turn_.slip.reset();
                turn_.news = "Play it, to fix it in your mind.";
                explainAnswer();
                break;
            case Command::WHY: explainAnswer(); break;
            case Command::EXPLORE:
                return explore(turn_.slip.value_or(Exploration{turn_.entry.board(), turn_.reason}),
                               view, context);
            case Command::NEXT:
                if (queue_.empty()) return endRound();
                drawCard();
                break;
            default: return request;
        }
        return std::nullopt;
    }

    void drawCard() {
        const RepertoireEntry entry = queue_.front();
        queue_.erase(queue_.begin());
        const auto& cards = keeper_.progress().cards;
        const auto card = cards.find(cardNameOf(entry));
        const bool isNew = card == cards.end();
        // Games come either way round, so a position that is known is asked in both.
        const bool flips = !isNew && card->second.streak > 0 && card->second.streak % 2 == 0;
        turn_ = {entry, flips ? entry.mirrored() : entry};
        turn_.news = fmt::format("{}Find the repertoire's move, which {}.",
                                 isNew ? "A new position. " : "", describeAim(entry.result));
    }

    void keep(bool right) {
        keeper_.update([&](CourseProgress& progress) {
            CourseProgress::Card& card = progress.cards[cardNameOf(turn_.stored)];
            card = cardAfter(card, right, today_);
        });
        ++(right ? right_ : missed_);
    }

    void miss() {
        if (std::exchange(turn_.missed, true)) return;
        keep(false);
        queue_.insert(queue_.begin() + std::min(CARDS_BEFORE_A_MISS_RETURNS, std::ssize(queue_)),
                      turn_.stored);
    }

    void tryMove(int column) {
        const Board board = turn_.entry.board();
        if (!board.isLegal(column)) {
            view.refuseColumn(board, column);
            return;
        }
        if (turn_.entry.isAnswer(column)) {
            accept(column);
            return;
        }
        const Outcome outcome = work("Checking", [&](const SearchLimits& limits) {
            return outcomeOfMove(board, column, context.engine, limits);
        });
        if (outcome < turn_.entry.result) {
            miss();
            turn_.slip = explainSlip(board, column, outcome, /*brief=*/true, view, context);
        } else {
            view.say(describeOtherMove(turn_.entry, column, outcome, notation_) + " Try another.");
        }
    }

    void accept(int column) {
        if (column != turn_.entry.answer) turn_.entry = turn_.entry.mirrored();
        if (!turn_.missed) keep(true);
        const int days = keeper_.progress().cards.at(cardNameOf(turn_.stored)).due - today_;
        turn_.answered = true;
        turn_.marked = {};
        turn_.news =
            fmt::format("{} This position comes back {}.", describeReplies(turn_.entry, notation_),
                        turn_.missed ? "in this round" : "in " + counted(days, "day"));
    }

    void explainAnswer() {
        const Board board = turn_.entry.board();
        const Advice advice = work("Checking", [&](const SearchLimits& limits) {
            return adviceOnMove(board, turn_.entry.answer, context.engine, limits);
        });
        turn_.reason = advice.reason;
        turn_.marked = marksOf(
            board, advice.reason,
            "The answer: " + describeMove(board, advice.ofMove(), advice.reason, notation_));
    }

    Next endRound() {
        view.say(fmt::format("The round is over: {} right, {} missed.", right_, missed_));
        return Request{Command::DONE};
    }

    void show() override {
        const std::string side = nameOf(turn_.entry.side());
        Scene scene{turn_.entry.board(), notation_, "Openings for " + side + ": drill"};
        scene.score =
            fmt::format("{} right, {} missed, {} to come", right_, missed_, queue_.size());
        scene.status = side + " to move";
        scene.news = turn_.news;
        scene.marked = turn_.marked;
        scene.commands = commands();
        if (turn_.slip) showSlip(*turn_.slip, scene);
        if (turn_.answered) {
            // A reason is drawn from the position before the move.
            if (turn_.marked.empty()) scene.board.drop(turn_.entry.answer);
            scene.status = "Right";
            scene.judgement = Judgement::BEST;
            scene.onEnter = Command::NEXT;
            scene.question = "Go on? (next, why, explore or done)";
        }
        view.show(scene);
    }

    std::vector<RepertoireEntry> queue_;
    int today_;
    ProgressKeeper<CourseProgress>& keeper_;
    Notation notation_ = context.notationFor({});
    Turn turn_;
    int right_ = 0;
    int missed_ = 0;
};

}  // namespace

Next drillOpenings(Side side, int today, ProgressKeeper<CourseProgress>& keeper, View& view,
                   const Context& context) {
    const DrillDeck deck(Repertoire::builtIn(), side, keeper.progress(), today);
    if (std::vector<RepertoireEntry> round = deck.round(); !round.empty()) {
        return OpeningsDrill(std::move(round), today, keeper, view, context).run();
    }
    view.say(fmt::format("Nothing is due. Come back in {}.",
                         counted(deck.daysToWait.value_or(1), "day")));
    return Request{Command::DONE};
}

}  // namespace connect4
