#include "features/learn/openings/browser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "features/coach/analysis_board.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/openings/repertoire.hpp"
#include "features/learn/proven_moves.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "textui/phrases.hpp"

namespace connect4::learn {
namespace {

constexpr Action PLAY_LINE{actions::STEP_FORWARD.word, 0, "go on",
                           "play the answer or the likeliest reply"};
constexpr Action NEXT_LINE{"next", 'n', "next line", "go to the next branch"};
constexpr Action WHY_THIS_MOVE{"why", 'w', "why", "get the reason for the answer"};

class OpeningsBrowser final : public Activity {
public:
    OpeningsBrowser(Side side, View& where, const Context& settings)
        : Activity(where, settings), side_(side) {}

private:
    void addActions(Bindings& bindings) override {
        if (!isLineEnd()) bindings.add(PLAY_LINE, [this] { board_.drop(listedMoves().front()); });
        bindings.add(actions::DROP,
                     [this](const Request& request) { tryMove(request.square.column); });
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
        const RepertoireEntry entry = repertoire_.find(before).value();
        return entry.answer == board_.moves().back() ? entry : entry.mirrored();
    }

    /// The answer, or the opponent's likely moves with the likeliest first.
    std::vector<int> listedMoves() const {
        if (board_.isOver()) return {};
        if (isOwnTurn()) {
            const std::optional<RepertoireEntry> entry = repertoire_.find(board_);
            return entry ? std::vector{entry->answer} : std::vector<int>{};
        }
        if (board_.moves().empty()) return centreFirstColumns(board_);
        std::vector<int> columns;
        for (const LikelyReply& reply : lastEntry().replies) columns.push_back(reply.column);
        return columns;
    }

    void tryMove(int column) {
        const std::optional<RepertoireEntry> entry = repertoire_.find(board_);
        if (!board_.isLegal(column)) {
            view.refuseColumn(board_, column);
        } else if (!isOwnTurn() || (entry && entry->isAnswer(column))) {
            board_.drop(column);
        } else if (entry) {
            const Outcome outcome = work("Checking", [&](const SearchLimits& limits) {
                return outcomeOfMove(board_, column, context.engine, limits);
            });
            view.say(describeOtherMove(*entry, column, outcome, notation_));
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

    std::string describeFirstMoves() const {
        std::map<Outcome, std::vector<int>> columns;
        for (const int column : board_.legalColumns()) {
            columns[repertoire_.find(board_.after(column)).value().result].push_back(column);
        }
        const auto leadingTo = [&](Outcome result) {
            return describeLine(columns[result], notation_);
        };
        return fmt::format(
            "Choose Red's first move. Black wins against {} and draws against {}. After {}, Black "
            "can only make Red's win long and hard.",
            leadingTo(Outcome::WIN), leadingTo(Outcome::DRAW), leadingTo(Outcome::LOSS));
    }

    Exploration endOfLine() {
        if (board_.isOver()) return {board_, std::nullopt, sentence(howItEnded(board_))};
        return work("Looking for a plan", [&](const SearchLimits& limits) -> Exploration {
            const Budget budget(limits);
            const std::optional<int> score = context.engine.solveWeakly(board_, budget.left());
            const std::optional<Reason> plan =
                score >= 0
                    ? explainResult(board_, outcomeOfScore(*score), context.engine, budget.left())
                    : std::nullopt;
            if (plan) {
                return {board_, plan,
                        fmt::format("From here there is a plan. Column {} {}.",
                                    notation_.column(plan->line.front()),
                                    describeReason(board_, *plan, notation_))};
            }
            std::string words = "The repertoire ends here, and the coach finds no plan yet.";
            if (score) {
                words += fmt::format(" With perfect play {} {}.", nameOf(side_),
                                     *score > 0    ? "wins"
                                     : *score == 0 ? "draws"
                                                   : "loses");
            }
            return {board_, std::nullopt, words};
        });
    }

    Exploration writePage() {
        if (isLineEnd()) return endOfLine();
        if (board_.moves().empty() && !isOwnTurn()) {
            return {board_, std::nullopt, describeFirstMoves()};
        }
        if (!isOwnTurn()) {
            return {board_, std::nullopt,
                    describeReplies(lastEntry(), notation_) + " Play one, or any other."};
        }
        const RepertoireEntry entry = repertoire_.find(board_).value();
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
            isOwnTurn() ? repertoire_.find(board_) : std::nullopt;
        const Advice advice = work("Looking for the reason", [&](const SearchLimits& limits) {
            return entry ? adviceOnMove(board_, entry->answer, context.engine, limits)
                         : teach(board_, context.engine, limits);
        });
        page_ = Exploration{board_, advice.reason,
                            (entry ? "The answer: " : "The coach's move: ") +
                                describeMove(board_, advice.ofMove(), advice.reason, notation_)};
    }

    Scene scene() override {
        const Exploration& shown = page();
        Scene scene{board_, notation_, "Openings for " + nameOf(side_)};
        scene.panel.score = counted(repertoire_.sizeFor(side_), "position") + " in all";
        scene.panel.status =
            isLineEnd() ? "End of the line" : nameOf(board_.sideToMove()) + " to move";
        scene.annotation =
            shown.reason ? marksOf(board_, *shown.reason, shown.words) : Annotation{shown.words};
        if (!shown.reason) {
            for (const int column : listedMoves()) {
                scene.annotation.rings.push_back({column, board_.height(column)});
            }
        }
        scene.controls.onEnter = isLineEnd() ? NEXT_LINE : PLAY_LINE;
        return scene;
    }

    Side side_;
    const Repertoire& repertoire_ = Repertoire::builtIn();
    Notation notation_ = context.notationFor({});
    /// The learner's side has played only the repertoire's answers on it.
    Board board_ = analysisBoard();
    std::optional<Exploration> page_;
};

}  // namespace

Next browseOpenings(Side side, View& view, const Context& context) {
    return OpeningsBrowser(side, view, context).run();
}

std::string describeAim(Outcome result) {
    if (result == Outcome::LOSS) return "lasts longest against perfect play";
    return result == Outcome::WIN ? "keeps the win" : "holds the draw";
}

std::string describeReplies(const RepertoireEntry& entry, const Notation& notation) {
    constexpr std::size_t MAX_SHOWN = 3;
    std::string list;
    for (std::size_t i = 0; i < std::min(entry.replies.size(), MAX_SHOWN); ++i) {
        const auto& [column, percent] = entry.replies[i];
        list +=
            fmt::format("{}{} ({}%)", list.empty() ? "" : ", ", notation.column(column), percent);
    }
    // On a line of their own they fit the narrowest panel, so a column stays beside its share.
    return fmt::format("Likely {}:\n{}.", entry.replies.size() == 1 ? "reply" : "replies", list);
}

std::string describeOtherMove(const RepertoireEntry& entry, int column, Outcome outcome,
                              const Notation& notation) {
    const std::string move = "Column " + notation.column(column);
    if (outcome < entry.result) return move + ' ' + describeLetdown(outcome) + '.';
    if (outcome == Outcome::LOSS) {
        return move +
               " is not the repertoire's move. All lose to perfect play, and that one lasts "
               "as long as any.";
    }
    return fmt::format("{} also {}, but it is not the repertoire's move.", move,
                       outcome == Outcome::WIN ? "wins" : "draws");
}

}  // namespace connect4::learn
