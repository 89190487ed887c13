#include "features/coach/review/mistake_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "features/arena/tournament/standings_tables.hpp"

namespace connect4 {
namespace {

/// In the order of SlipKind.
constexpr std::array<const char*, SLIP_KINDS> SLIP_WORDS{
    "missed a win in one", "missed a block", "gave the square above",
    "allowed a double threat or forcing win", "made a deeper mistake"};

std::string describeUnsolvedMoves(int unsolved) {
    if (unsolved == 0) return "";
    return fmt::format(
        "\n{} could not be solved in time, and may hide more mistakes.\n"
        "--movetime gives the whole review longer; 0 is no limit.\n",
        counted(unsolved, "move"));
}

std::string drawSlipTable(const MistakeSummary& summary) {
    const auto row = [&](const std::string& label, auto countOf, const std::string& last = "") {
        std::string line = fmt::format("{:38}", label);
        for (const SlipCounts& counts : summary.byPhase()) {
            line += fmt::format("{:8}", countOf(counts));
        }
        return line + fmt::format("{:8}{}\n", countOf(summary.total()), last);
    };
    const auto costly = [](int count) { return fmt::format("{:8}", count); };
    std::string text = fmt::format("{:38} opening  middle  ending     all  costly\n", "");
    for (std::size_t kind = 0; kind < SLIP_KINDS; ++kind) {
        text += row(
            SLIP_WORDS.at(kind), [&](const SlipCounts& counts) { return counts.slips.at(kind); },
            costly(summary.total().costly.at(kind)));
    }
    return text +
           row("all mistakes", std::mem_fn(&SlipCounts::allSlips),
               costly(summary.total().allCostly())) +
           row("forfeits", std::mem_fn(&SlipCounts::forfeits)) +
           row("unsolved moves", std::mem_fn(&SlipCounts::unsolved)) +
           row("moves that it chose", std::mem_fn(&SlipCounts::moves)) +
           "\nA costly mistake is proven to have thrown away a win or a draw.\n";
}

std::string drawSlip(const ShownSlip& shown, const Notation& notation, bool colour) {
    const Slip& slip = shown.slip;
    return fmt::format(
        "\nGame {}, move {}: as {} it played {}, and {}.\n{}Better: {}\nPosition: {}\nThe game: "
        "{}\n",
        slip.game + 1, slip.board.discCount() + 1, nameOf(slip.board.sideToMove()),
        notation.column(slip.column), SLIP_WORDS.at(static_cast<std::size_t>(slip.kind)),
        drawGrid(slip.board, notation,
                 {{shown.advice.column, slip.board.height(shown.advice.column)}}, colour),
        describeMove(slip.board, shown.advice.ofMove(), shown.advice.reason, notation),
        notation.moves(slip.board.moves()), shown.command);
}

}  // namespace

std::string drawMistakes(const MistakeReport& report, const Notation& notation, bool colour) {
    const PlayerResults& results = report.summary.results();
    std::string text = fmt::format("{} in {}: won {}, drew {}, lost {}\n\n{}{}", report.label,
                                   counted(results.games(), "game"), results.wins, results.draws,
                                   results.losses, drawSlipTable(report.summary),
                                   describeUnsolvedMoves(report.summary.total().unsolved));
    if (results.forfeits() > 0) text += "\nForfeits:\n" + describeForfeits(results);
    for (const ShownSlip& shown : report.worst) text += drawSlip(shown, notation, colour);
    return text;
}

std::string drawMistakesBriefly(const std::vector<MistakeReport>& reports) {
    constexpr std::size_t WIDTH = 20;
    std::string text =
        fmt::format("{:{}}{}", "", WIDTH + 8, "Missed Missed   Gave Allowed\n") +
        fmt::format("{:{}}  Moves    win  block  above forcing Deeper Forfeits Unsolved\n",
                    "Player", WIDTH);
    int unsolved = 0;
    for (const MistakeReport& report : reports) {
        const SlipCounts& all = report.summary.total();
        text += fmt::format("{:{}} {:6} {:6} {:6} {:6} {:7} {:6} {:8} {:8}\n",
                            shortenedLabel(report.label, WIDTH), WIDTH, all.moves, all.slips[0],
                            all.slips[1], all.slips[2], all.slips[3], all.slips[4], all.forfeits,
                            all.unsolved);
        unsolved += all.unsolved;
    }
    return text + describeUnsolvedMoves(unsolved) +
           "\n--player NAME shows one player's mistakes, and --game N opens a game.\n";
}

}  // namespace connect4
