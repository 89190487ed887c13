// The two ways to learn the repertoire: a browser, and a drill by spaced repetition.

#include <algorithm>

#include "features/coach/analysis_board.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/course.hpp"
#include "features/learn/repertoire.hpp"
#include "player/search/threats.hpp"
#include "textui/phrases.hpp"

namespace connect4::learn {
namespace {

constexpr Action PLAY_LINE{actions::STEP_FORWARD.word, 0, "go on",
                           "play the answer or the likeliest reply"};
constexpr Action NEXT_LINE{"next", 'n', "next line", "go to the next branch"};
constexpr Action WHY_THIS_MOVE{"why", 'w', "why", "get the reason for the answer"};

constexpr std::size_t REPLIES_SHOWN = 3;
constexpr std::size_t MAX_NEW_IN_A_ROUND = 8;
constexpr std::size_t MAX_IN_A_ROUND = 20;
constexpr std::ptrdiff_t CARDS_BEFORE_A_REPEAT = 3;

std::string describeAim(Outcome result) {
    if (result == Outcome::LOSS) return "lasts longest against perfect play";
    return result == Outcome::WIN ? "keeps the win" : "holds the draw";
}

/// "Likely replies: 4 (62%), 3 (19%), 5 (19%)."
std::string describeReplies(const RepertoireEntry& entry, const Notation& notation) {
    std::string list;
    for (std::size_t i = 0; i < std::min(entry.replies.size(), REPLIES_SHOWN); ++i) {
        const auto& [column, percent] = entry.replies[i];
        list +=
            fmt::format("{}{} ({}%)", list.empty() ? "" : ", ", notation.column(column), percent);
    }
    // On a line of their own they fit the narrowest panel, so a column stays beside its share.
    return fmt::format("Likely {}:\n{}.", entry.replies.size() == 1 ? "reply" : "replies", list);
}

/// For a move that gets this outcome and is not the answer.
std::string describeOtherMove(const RepertoireEntry& entry, int column, Outcome outcome,
                              const Notation& notation) {
    const std::string move = "Column " + notation.column(column);
    if (outcome < entry.result) return move + ' ' + describeLetdown(outcome) + '.';
    if (outcome == Outcome::LOSS) return move + " is not the repertoire's move.";
    return fmt::format("{} also {}, but it is not the repertoire's move.", move,
                       outcome == Outcome::WIN ? "wins" : "draws");
}

Outcome checkMove(const Board& board, int column, View& view, const Context& context) {
    return view.resultOf("Checking", context.limits, [&](const SearchLimits& limits) {
        return outcomeOfMove(board, column, context.engine, limits);
    });
}

class OpeningsBrowser final : public Activity {
public:
    OpeningsBrowser(Side side, View& where, const Context& settings)
        : Activity(where, settings), side_(side) {}

private:
    void addActions(Bindings& bindings) override {
        if (!isLineEnd()) bindings.add(PLAY_LINE, [this] { board_.drop(listedMoves().front()); });
        bindings.add(actions::DROP, [this](const Request& drop) { tryMove(drop.square.column); });
        bindings.add(actions::STEP_BACK, [this] {
            if (!board_.moves().empty()) board_.undo();
        });
        bindings.add(NEXT_LINE, [this] { goToNextBranch(); });
        bindings.add(WHY_THIS_MOVE, [this] { explainPage(); });
        bindings.add(actions::coach::EXPLORE, [this] { follow(explore(page(), view, context)); });
    }

    bool isOwnTurn() const { return board_.sideToMove() == side_; }
    bool isLineEnd() const { return listedMoves().empty(); }

    /// The entry whose answer has just been played, the same way round as that was.
    RepertoireEntry lastEntry() const {
        Board before = board_;
        before.undo();
        const RepertoireEntry entry = findOpening(before).value();
        return entry.answer == board_.moves().back() ? entry : entry.mirrored();
    }

    /// The answer, or the opponent's likely moves with the likeliest first.
    std::vector<int> listedMoves() const {
        if (board_.isOver()) return {};
        if (isOwnTurn()) {
            const std::optional<RepertoireEntry> entry = findOpening(board_);
            return entry ? std::vector{entry->answer} : std::vector<int>{};
        }
        if (board_.moves().empty()) return centreFirstColumns(board_);
        std::vector<int> columns;
        for (const LikelyReply& reply : lastEntry().replies) columns.push_back(reply.column);
        return columns;
    }

    void tryMove(int column) {
        const std::optional<RepertoireEntry> entry = findOpening(board_);
        if (!board_.isLegal(column)) {
            view.refuseColumn(board_, column);
        } else if (!isOwnTurn() || (entry && entry->isAnswer(column))) {
            board_.drop(column);
        } else if (entry) {
            view.say(describeOtherMove(*entry, column, checkMove(board_, column, view, context),
                                       notation_));
        } else {
            Exploration start = page();
            start.tried = column;
            follow(explore(start, view, context));
        }
    }

    /// Changes the opponent's latest move that has a less likely one after it.
    void goToNextBranch() {
        const Board here = board_;
        while (!board_.moves().empty()) {
            const int played = board_.moves().back();
            const std::string shape = shapeOf(board_);
            board_.undo();
            const std::vector<int> listed = listedMoves();
            const auto next =
                std::find_if(std::ranges::find(listed, played), listed.end(),
                             [&](int column) { return shapeOf(board_.after(column)) != shape; });
            if (next == listed.end()) continue;
            board_.drop(*next);
            return;
        }
        board_ = here;
        view.say("There is no other line after this one.");
    }

    Exploration endOfLine() {
        if (board_.isOver()) return {board_, std::nullopt, sentence(howItEnded(board_))};
        const std::optional<Reason> plan =
            work("Looking for a plan", [&](const SearchLimits& limits) {
                const std::optional<int> score = context.engine.solveWeakly(board_, limits);
                return score >= 0
                           ? explainResult(board_, outcomeOfScore(*score), context.engine, limits)
                           : std::nullopt;
            });
        if (!plan) return {board_, {}, "The repertoire ends here. The coach has no plan yet."};
        return {board_, plan,
                fmt::format("From here there is a plan. Column {} {}.",
                            notation_.column(plan->line.front()),
                            describeReason(board_, *plan, notation_))};
    }

    Exploration writePage() {
        if (isLineEnd()) return endOfLine();
        if (!isOwnTurn()) {
            if (board_.moves().empty()) return {board_, {}, "Choose Red's first move."};
            return {
                board_, {}, describeReplies(lastEntry(), notation_) + " Play one, or any other."};
        }
        const RepertoireEntry entry = findOpening(board_).value();
        return {board_, Reason{.line = {entry.answer}, .shown = 1},
                fmt::format("The answer is column {}, which {}.", notation_.column(entry.answer),
                            describeAim(entry.result))};
    }

    const Exploration& page() {
        if (!page_ || page_->board.moves() != board_.moves()) page_ = writePage();
        return *page_;
    }

    void explainPage() {
        if (board_.isOver() || (isLineEnd() && page().reason)) return;
        const std::optional<RepertoireEntry> entry =
            isOwnTurn() ? findOpening(board_) : std::nullopt;
        const Advice advice = work("Looking for the reason", [&](const SearchLimits& limits) {
            return entry ? entry->advice(context.engine, limits)
                         : teach(board_, context.engine, limits);
        });
        page_ = Exploration{board_, advice.reason,
                            (entry ? "The answer: " : "The coach's move: ") +
                                describeMove(board_, advice.ofMove(), advice.reason, notation_)};
    }

    Scene scene() override {
        const Exploration& shown = page();
        Scene scene{board_, notation_, "Openings for " + nameOf(side_)};
        scene.panel.status =
            isLineEnd() ? "End of the line" : nameOf(board_.sideToMove()) + " to move";
        scene.annotation = marksOf(board_, shown.reason.value_or(Reason{}), shown.words);
        std::vector<Square>& rings = scene.annotation.rings;
        for (const int column : listedMoves()) {
            if (shown.reason || board_.moves().empty() || rings.size() == REPLIES_SHOWN) break;
            rings.push_back({column, board_.height(column)});
        }
        scene.controls.onEnter = isLineEnd() ? NEXT_LINE : PLAY_LINE;
        return scene;
    }

    Side side_;
    Notation notation_ = context.notationFor({});
    /// The learner's side has played only the repertoire's answers on it.
    Board board_ = analysisBoard();
    std::optional<Exploration> page_;
};

struct DrillRound {
    std::vector<RepertoireEntry> queue;
    int today = 0;
    int right = 0;
    int missed = 0;
};

/// Takes the first position off the queue and asks it, or teaches it if it is new.
Next askNextCard(DrillRound& round, View& view, const Context& context) {
    const RepertoireEntry entry = round.queue.front();
    round.queue.erase(round.queue.begin());
    Progress progress(context);
    const bool isNew = !progress.cards().contains(entry.name());
    const Card card = progress.cards()[entry.name()];
    // Games come either way round, so a position that is known is asked in both.
    RepertoireEntry asked = card.streak > 0 && card.streak % 2 == 0 ? entry.mirrored() : entry;
    const Notation notation = context.notationFor({});

    Exercise exercise{{.moves = asked.moves}, "Openings for " + nameOf(asked.side()) + ": drill"};
    if (asked.result == Outcome::WIN) exercise.puzzle.goal = Puzzle::Goal::KEEP_WIN;
    exercise.words = isNew ? "This position is new. Play the move that is shown, and remember it."
                           : "Find the repertoire's move, which " + describeAim(asked.result) + '.';
    exercise.startsWithSolution = isNew;
    exercise.score = [&](bool /*unaided*/) {
        return fmt::format("{} right, {} missed, {} to come", round.right, round.missed,
                           round.queue.size());
    };
    exercise.advise = [&](const Board&, const Engine& engine, const SearchLimits& limits) {
        return asked.advice(engine, limits);
    };
    exercise.judge = [&](int column) -> std::optional<bool> {
        if (asked.isAnswer(column)) {
            if (column != asked.answer) asked = asked.mirrored();
            return true;
        }
        const Outcome outcome = checkMove(asked.board(), column, view, context);
        if (outcome < asked.result) return false;
        view.say(describeOtherMove(asked, column, outcome, notation) + " Try another.");
        return std::nullopt;
    };
    exercise.onMiss = [&] {
        if (!isNew) ++round.missed;
        progress.setCard(entry.name(), {0, round.today});
        const auto place = std::min(CARDS_BEFORE_A_REPEAT, std::ssize(round.queue));
        round.queue.insert(round.queue.begin() + place, entry);
    };
    exercise.onSolved = [&](bool unaided) {
        const std::string words =
            describeReplies(asked, notation) + " This position comes back in ";
        if (!unaided) return words + "this round.";
        const Card next = afterRightAnswer(card, round.today);
        progress.setCard(entry.name(), next);
        ++round.right;
        return words + counted(next.due - round.today, "day") + '.';
    };
    return playExercise(exercise, view, context);
}

}  // namespace

Next drillOpenings(Side side, int today, View& view, const Context& context) {
    const Deck deck(side, Progress(context), today);
    DrillRound round{deck.due, today};
    round.queue.insert(round.queue.end(), deck.unseen.begin(), deck.unseen.end());
    round.queue.resize(
        std::min({round.queue.size(), deck.due.size() + MAX_NEW_IN_A_ROUND, MAX_IN_A_ROUND}));
    if (round.queue.empty()) {
        view.say("Nothing is due today.");
        return actions::CLOSE;
    }
    while (!round.queue.empty()) {
        if (Next next = askNextCard(round, view, context); next.action != NEXT) return next;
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
                        [&, side] { return OpeningsBrowser(side, view, context).run(); });
            const Deck deck(side, Progress(context), dayNow());
            choices.add(
                {"Drill as " + nameOf(side),
                 fmt::format("{} due, {} not yet seen", deck.due.size(), deck.unseen.size())},
                [&, side] { return drillOpenings(side, dayNow(), view, context); });
        }
        return choices;
    });
}

}  // namespace connect4::learn
