// The text and the JSON of a MistakeReport.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <span>

#include "features/coach/reasons/reason_phrases.hpp"
#include "features/coach/review/mistakes.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

struct MistakeWords {
    const char* json;
    const char* text;
};

/// In the order of MistakeKind.
constexpr std::array<MistakeWords, MISTAKE_KINDS> MISTAKE_WORDS{{
    {"missed_win", "missed a win in one"},
    {"missed_block", "missed a block"},
    {"gave_square_above", "gave the square above"},
    {"allowed_forcing", "allowed a double threat or forcing win"},
    {"deeper", "made a deeper mistake"},
}};

int sumOf(const std::array<int, MISTAKE_KINDS>& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0);
}

std::string commandFor(const Mistake& mistake, const ReportStyle& style) {
    return fmt::format("{} --game {}", style.command, mistake.game);
}

std::string describeUnsolvedMoves(int unsolved, bool namesFlag = true) {
    if (unsolved == 0) return "";
    return fmt::format(
        "\n{} could not be solved in time, and may hide more mistakes.\n{}",
        counted(unsolved, "move"),
        namesFlag ? "--movetime gives the whole review longer; 0 is no limit.\n" : "");
}

std::string drawMistakeTable(const MistakeReport& report) {
    const auto row = [&](const std::string& label, auto countOf, std::optional<int> costly = {}) {
        std::string line = fmt::format("{:38}", label);
        for (const MistakeCounts& counts : report.phases)
            line += fmt::format("{:8}", countOf(counts));
        line += fmt::format("{:8}", countOf(report.total));
        return line + (costly ? fmt::format("{:8}\n", *costly) : "\n");
    };
    std::string text = fmt::format("{:38} opening  middle  ending     all  costly\n", "");
    for (std::size_t kind = 0; kind < MISTAKE_WORDS.size(); ++kind) {
        const auto ofKind = [&](const MistakeCounts& counts) { return counts.mistakes.at(kind); };
        text += row(MISTAKE_WORDS.at(kind).text, ofKind, report.total.costly.at(kind));
    }
    const auto ofAnyKind = [](const MistakeCounts& counts) { return sumOf(counts.mistakes); };
    return text + row("all mistakes", ofAnyKind, sumOf(report.total.costly)) +
           row("forfeits", std::mem_fn(&MistakeCounts::forfeits)) +
           row("unsolved moves", std::mem_fn(&MistakeCounts::unsolved)) +
           row("moves that it chose", std::mem_fn(&MistakeCounts::moves)) +
           "\nA costly mistake is proven to have thrown away a win or a draw.\n";
}

std::string listForfeits(const MistakeReport& report) {
    constexpr std::size_t MAX_SHOWN = 3;
    const std::size_t count = report.forfeits.size();
    std::string text = count == 0 ? "" : "\nForfeits:\n";
    for (const auto& [game, cause] : std::span(report.forfeits).first(std::min(count, MAX_SHOWN))) {
        text += fmt::format("  game {}: {}\n", game, cause);
    }
    return count <= MAX_SHOWN ? text : text + fmt::format("  and {} more\n", count - MAX_SHOWN);
}

std::string drawMistake(const Mistake& mistake, const ReportStyle& style) {
    const Board& board = mistake.board;
    const Advice& better = mistake.better;
    const Notation notation(board.rules(), style.zeroBased);
    return fmt::format(
        "\nGame {}, move {}: as {} it played {}, and {}.\n{}Better: {}\nPosition: {}\n{}",
        mistake.game, board.discCount() + 1, nameOf(board.sideToMove()),
        notation.column(mistake.column), MISTAKE_WORDS.at(mistake.kind).text,
        drawMarkedGrid(board, notation, marksOf(board, better.reason), style.colour),
        describeMove(board, better.ofMove(), better.reason, notation),
        notation.moves(board.moves()),
        style.command.empty() ? "" : "The game: " + commandFor(mistake, style) + '\n');
}

Json countsAsJson(const MistakeCounts& counts) {
    Json object{{"forfeits", counts.forfeits},
                {"moves", counts.moves},
                {"unsolved", counts.unsolved},
                {"mistakes", sumOf(counts.mistakes)},
                {"costly", sumOf(counts.costly)}};
    for (std::size_t kind = 0; kind < MISTAKE_WORDS.size(); ++kind) {
        object["kinds"][MISTAKE_WORDS.at(kind).json] = counts.mistakes.at(kind);
    }
    return object;
}

}  // namespace

std::string drawMistakes(const MistakeReport& report, const ReportStyle& style) {
    const int unfinished = report.games - report.wins - report.draws - report.losses;
    std::string text = fmt::format(
        "{} in {}: won {}, drew {}, lost {}{}\n\n{}{}{}", report.player,
        counted(report.games, "game"), report.wins, report.draws, report.losses,
        unfinished > 0 ? fmt::format(", {} unfinished", unfinished) : "", drawMistakeTable(report),
        describeUnsolvedMoves(report.total.unsolved, style.namesFlag), listForfeits(report));
    for (const Mistake& mistake : report.worst) text += drawMistake(mistake, style);
    return text;
}

std::string drawMistakesBriefly(const std::vector<MistakeReport>& reports) {
    std::string text =
        "         Missed  Missed    Gave Allowed\n"
        "  Moves     win   block   above forcing  Deeper Forfeits Unsolved  Player\n";
    int unsolved = 0;
    for (const MistakeReport& report : reports) {
        const MistakeCounts& all = report.total;
        text += fmt::format("{:7} {:7} {:8} {:8}  {}\n", all.moves, fmt::join(all.mistakes, " "),
                            all.forfeits, all.unsolved, report.player);
        unsolved += all.unsolved;
    }
    return text + describeUnsolvedMoves(unsolved) +
           "\n--player NAME shows one player's mistakes, and --game N opens a game.\n";
}

Json mistakesAsJson(const MistakeReport& report, const ReportStyle& style) {
    static constexpr std::array PHASES{"opening", "middle", "ending"};
    Json object{{"name", report.player},
                {"games", report.games},
                {"wins", report.wins},
                {"draws", report.draws},
                {"losses", report.losses}};
    object.update(countsAsJson(report.total));
    for (std::size_t phase = 0; phase < PHASES.size(); ++phase) {
        object["phases"][PHASES.at(phase)] = countsAsJson(report.phases.at(phase));
    }
    object["worst"] = Json::array();
    for (const Mistake& mistake : report.worst) {
        const Notation notation(mistake.board.rules(), style.zeroBased);
        object["worst"].push_back(
            {{"game", mistake.game},
             {"move", mistake.board.discCount() + 1},
             {"position", notation.moves(mistake.board.moves())},
             {"kind", MISTAKE_WORDS.at(mistake.kind).json},
             {"column", notation.numberOf(mistake.column)},
             {"best_column", notation.numberOf(mistake.better.column)},
             {"estimate", !mistake.better.verdict.score},
             {"command", style.command.empty() ? Json() : Json(commandFor(mistake, style))}});
    }
    return object;
}

}  // namespace connect4
