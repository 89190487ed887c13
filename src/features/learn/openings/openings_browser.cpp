#include "features/learn/openings/openings_browser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "features/learn/proven_moves.hpp"
#include "features/learn/openings/repertoire.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "features/coach/analysis_board.hpp"
#include "features/learn/openings/opening_phrases.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

class OpeningsBrowser final : public Activity {
public:
    OpeningsBrowser(Side side, View& where, const Context& settings)
        : Activity(where, settings), side_(side) {}

private:
    std::vector<Command> commands() const override {
        using enum Command;
        return {FORWARD, BACK, DROP, NEXT, WHY, EXPLORE, DONE, MENU, QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        switch (request.command) {
            case Command::DROP: return tryMove(request.column);
            case Command::FORWARD:
                if (isLineEnd()) return explore(page(), view, context);
                board_.drop(listedMoves().front());
                break;
            case Command::BACK:
                if (!board_.moves().empty()) board_.undo();
                break;
            case Command::NEXT: goToNextBranch(); break;
            case Command::WHY: explainPage(); break;
            case Command::EXPLORE: return explore(page(), view, context);
            default: return request;
        }
        return std::nullopt;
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

    std::optional<Next> tryMove(int column) {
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
            return explore(start, view, context);
        }
        return std::nullopt;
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
        return {board_, Reason{.line = {entry.answer}},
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

    void show() override {
        const Exploration& shown = page();
        Scene scene{board_, notation_, "Openings for " + nameOf(side_)};
        scene.score = counted(repertoire_.sizeFor(side_), "position") + " in all";
        scene.status = isLineEnd() ? "End of the line" : nameOf(board_.sideToMove()) + " to move";
        scene.marked =
            shown.reason ? marksOf(board_, *shown.reason, shown.words) : Annotation{shown.words};
        if (!shown.reason) {
            for (const int column : listedMoves()) {
                scene.marked.rings.push_back({column, board_.height(column)});
            }
        }
        scene.commands = commands();
        scene.onEnter = isLineEnd() ? Command::NEXT : Command::FORWARD;
        scene.question = "Openings (a column, forward, back, next, why, explore or done)";
        view.show(scene);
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

}  // namespace connect4
