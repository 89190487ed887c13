// The text and the JSON of a MistakeReport.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "features/coach/reasons/reason_phrases.hpp"
#include "features/coach/review/mistakes.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"

namespace connect4 {
namespace {

struct MistakeWords {
    const char* json;
    const char* text;
};

/// In the order of MISTAKE_IDEAS.
constexpr std::array<MistakeWords, MISTAKE_IDEAS.size()> MISTAKE_WORDS{{
    {"missed_win", "missed a win in one"},
    {"missed_block", "missed a block"},
    {"gave_square_above", "gave the square above"},
    {"allowed_forcing", "allowed a double threat or forcing win"},
    {"deeper", "made a deeper mistake"},
}};

int sumOf(const std::array<int, MISTAKE_IDEAS.size()>& counts) {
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

/// The first forfeit of each of up to three causes. Causes that begin alike count as one.
std::string listForfeits(const MistakeReport& report) {
    constexpr std::size_t MAX_CAUSES = 3;
    if (report.forfeits.empty()) return "";
    std::string text = "\nForfeits:\n";
    std::vector<std::string> causes;
    for (const auto& [game, cause] : report.forfeits) {
        const std::string start = cause.substr(0, cause.find_first_of("\";0123456789"));
        if (causes.size() == MAX_CAUSES || std::ranges::count(causes, start) > 0) continue;
        causes.push_back(start);
        text += fmt::format("  game {}: {}\n", game, cause);
    }
    const std::size_t others = report.forfeits.size() - causes.size();
    return others == 0 ? text : text + fmt::format("  and {} more\n", others);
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

/// In exactly so many cells. A long one loses its start, since commands tend to differ at the end.
std::string fitted(std::string_view label, int width) {
    const bool isCut = widthOf(label) > width;
    while (isCut && widthOf(label) > width - 3) takeCharacter(label);
    const std::string text = (isCut ? "..." : "") + std::string(label);
    return text + std::string(width - widthOf(text), ' ');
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
    constexpr int WIDTH = 20;
    std::string text = fitted("", WIDTH) + "        Missed Missed   Gave Allowed\n" +
                       fitted("Player", WIDTH) +
                       "  Moves    win  block  above forcing Deeper Forfeits Unsolved\n";
    int unsolved = 0;
    for (const MistakeReport& report : reports) {
        const MistakeCounts& all = report.total;
        text += fmt::format("{} {:6} {:6} {:6} {:6} {:7} {:6} {:8} {:8}\n",
                            fitted(report.player, WIDTH), all.moves, all.mistakes[0],
                            all.mistakes[1], all.mistakes[2], all.mistakes[3], all.mistakes[4],
                            all.forfeits, all.unsolved);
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
