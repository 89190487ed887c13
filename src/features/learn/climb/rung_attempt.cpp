#include "features/learn/climb/rung_attempt.hpp"

#include <fmt/format.h>

#include "features/learn/proven_moves.hpp"
#include "features/learn/climb/rungs.hpp"
#include "features/learn/slip.hpp"
#include "features/coach/hints.hpp"
#include "textui/phrases.hpp"
#include "features/coach/reasons/slip_phrases.hpp"

namespace connect4 {
namespace {

class RungAttempt final : public Activity {
public:
    RungAttempt(int rung, std::uint64_t seed, View& where, const Context& settings,
                const std::function<void()>& onCounted)
        : Activity(where, settings),
          rung_(rung),
          seed_(seed),
          onCounted_(onCounted),
          board_(work("Setting up the rung", [&](const SearchLimits& limits) {
              return positionOnRung(rung, seed, context.engine, limits);
          })) {}

private:
    std::vector<Command> commands() const override {
        using enum Command;
        if (slip_) return {RETRY, EXPLORE, NEXT, DONE, MENU, QUIT};
        if (board_.isOver()) return {NEXT, EXPLORE, DONE, MENU, QUIT};
        return {DROP, HINT, NEXT, DONE, MENU, QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        switch (request.command) {
            case Command::DROP: tryMove(request.column); break;
            case Command::HINT: giveHint(); break;
            case Command::RETRY:
                slip_.reset();
                news_ = "Look for a move that keeps the win.";
                break;
            case Command::EXPLORE:
                return explore(slip_.value_or(Exploration{board_}), view, context);
            default: return request;
        }
        return std::nullopt;
    }

    void giveHint() {
        const bool wasGiven = hints_.reason().has_value();
        hints_.giveNext(board_, view, context, adviceOnRung);
        if (hints_.reason() && !wasGiven) ++movesGiven_;
    }

    void tryMove(int column) {
        if (!board_.isLegal(column)) {
            view.refuseColumn(board_, column);
            return;
        }
        const Outcome outcome = work("Checking", [&](const SearchLimits& limits) {
            return outcomeOfMove(board_, column, context.engine, limits);
        });
        if (outcome != Outcome::WIN) {
            slip_ = explainSlip(board_, column, outcome, isInOpening(board_), view, context);
            ++slips_;
            return;
        }
        Board next = board_.after(column);
        if (next.isOver()) {
            news_ = describeWin();
            if (isClean()) onCounted_();
        } else {
            const int reply = work("Checking", [&](const SearchLimits& limits) {
                return defenceOnRung(next, seed_, context.engine, limits);
            });
            next.drop(reply);
            news_ = fmt::format("Column {} keeps the win. Black answers {}.",
                                notation_.column(column), notation_.column(reply));
        }
        board_ = next;
        hints_ = {};
    }

    bool isClean() const { return slips_ == 0 && movesGiven_ == 0; }

    /// "2 slips and 1 move shown".
    std::string describeHelp() const {
        const std::string slips = slips_ > 0 ? counted(slips_, "slip") : "";
        const std::string given = movesGiven_ > 0 ? counted(movesGiven_, "move") + " shown" : "";
        return slips + (slips.empty() || given.empty() ? "" : " and ") + given;
    }

    std::string describeWin() const {
        if (!isClean()) {
            return fmt::format("That took {}. Win a fresh position unaided, and the rung counts.",
                               describeHelp());
        }
        if (rung_ + 1 == RUNG_COUNT) {
            return "You have beaten the perfect player from the empty board. This is the top.";
        }
        return fmt::format("Rung {} is yours. The next begins from {}.", rung_ + 1,
                           describeRung(rung_ + 1));
    }

    void show() override {
        Scene scene{board_, notation_,
                    fmt::format("The climb, rung {} of {}", rung_ + 1, RUNG_COUNT)};
        scene.score = isClean() ? "No slips" : "Practice, after " + describeHelp();
        scene.status = board_.isOver() ? "You win" : "Red to move and win";
        scene.news = news_;
        scene.marked = hints_.marked();
        scene.commands = commands();
        if (slip_) showSlip(*slip_, scene);
        if (board_.isOver()) {
            scene.judgement = Judgement::BEST;
            scene.onEnter = Command::NEXT;
            scene.question = "Go on? (next, explore or done)";
        }
        view.show(scene);
    }

    int rung_;
    std::uint64_t seed_;
    const std::function<void()>& onCounted_;
    Notation notation_ = context.notationFor({});
    /// Red to move, or won. A slip is never played on it.
    Board board_;
    std::optional<Exploration> slip_;
    Hints hints_;
    int slips_ = 0;
    int movesGiven_ = 0;
    std::string news_ =
        "Any move that keeps the win will do. The rung counts if you win with no slip and no move "
        "shown; a first hint is free.";
};

}  // namespace

std::string describeRung(int rung) {
    const int discs = DISCS_ON_RUNG.at(rung);
    return discs == 0 ? "the empty board" : "a board with " + counted(discs, "disc");
}

Next attemptRung(int rung, std::uint64_t seed, View& view, const Context& context,
                 const std::function<void()>& onCounted) {
    return RungAttempt(rung, seed, view, context, onCounted).run();
}

}  // namespace connect4
