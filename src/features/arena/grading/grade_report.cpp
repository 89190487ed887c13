#include "features/arena/grading/grade_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "features/coach/review/review_phrases.hpp"
#include "features/formats/reading.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"

namespace connect4::arena {
namespace {

constexpr std::array GRADED_PHASES{"opening", "middle", "ending"};

/// A rate is never rounded up to 100%.
std::string rateOf(double marks, std::size_t positions) {
    if (positions == 0) return "-";
    const auto all = static_cast<double>(positions);
    return fmt::format("{:.0f}%", std::min(100 * marks / all, marks < all ? 99.0 : 100.0));
}

std::string drawRates(const std::string& label, const MarksByPhase& marks) {
    std::string row = fmt::format("{:<12}", label);
    for (const Marks& each : {marks.phases[0], marks.phases[1], marks.phases[2], marks.total()}) {
        row += fmt::format("{:>10}{:>6}", rateOf(each.best, each.positions),
                           rateOf(each.keptResult, each.positions));
    }
    return row + '\n';
}

std::string drawRateTable(const Scorecard& card) {
    std::string table(12, ' ');
    for (std::size_t i = 0; i < GRADED_PHASES.size(); ++i) {
        table += fmt::format("{:>16}", fmt::format("{} ({})", GRADED_PHASES.at(i),
                                                   card.player.phases.at(i).positions));
    }
    table +=
        fmt::format("{:>16}\n{:12}", fmt::format("all ({})", card.player.total().positions), "");
    for (std::size_t i = 0; i <= GRADED_PHASES.size(); ++i) table += "      best  kept";
    table += '\n' + drawRates("this player", card.player);
    for (int level = Level::PERFECT; level >= Level::WEAKEST; --level)
        table += drawRates(fmt::format("level {}", level), card.levels.at(level));
    return table + drawRates("random play", card.levels[Scorecard::RANDOM_PLAY]);
}

std::string describeNearest(const std::vector<int>& levels) {
    const bool isRun = levels.back() - levels.front() + 1 == std::ssize(levels);
    if (levels.size() > 2 && isRun && levels.front() != Scorecard::RANDOM_PLAY)
        return fmt::format("It is equally near levels {} to {}.", levels.front(), levels.back());
    const std::string names = listed(levels, [](int level) {
        return level == Scorecard::RANDOM_PLAY ? "random play" : fmt::format("level {}", level);
    });
    return (levels.size() > 1 ? "It is equally near " : "It is nearest ") + names + '.';
}

std::string describeMarks(const GradeReport& report) {
    const Marks total = report.card.player.total();
    std::string text =
        fmt::format("It played a best move in {:.0f} ({}), and kept the result in {:.0f} ({}).\n",
                    total.best, rateOf(total.best, total.positions), total.keptResult,
                    rateOf(total.keptResult, total.positions));
    if (report.stoppedEarly) return text + "The grading stopped early, as it kept forfeiting.\n";
    const std::vector<int> nearest = report.card.nearestLevels();
    if (nearest.empty()) return text;
    // The widest that a 95% interval gets, which is for a rate of one half.
    const double margin = std::ceil(98 / std::sqrt(static_cast<double>(total.positions)));
    return text + fmt::format("{} Chance may move an overall rate by {}.\n",
                              describeNearest(nearest), counted(static_cast<int>(margin), "point"));
}

std::string describeUngraded(const Scorecard& card) {
    std::string text;
    if (card.unsolved > 0) {
        text += fmt::format("Left out: {} too hard to solve; --movetime can allow longer.\n",
                            counted(card.unsolved, "position"));
    }
    if (card.steals > 0) {
        text += fmt::format("Left out: {} in which it would steal the first disc.\n",
                            counted(card.steals, "position"));
    }
    if (card.forfeits > 0) {
        text += fmt::format("\n{}, counted as wrong{}:\n", counted(card.forfeits, "forfeit"),
                            card.forfeits > card.firstForfeits.size() ? ". The first few" : "");
    }
    for (const Scorecard::Forfeited& forfeit : card.firstForfeits)
        text += "  " + forfeit.cause + '\n';
    return text;
}

/// Whole marks are written as integers.
Json marksAsJson(double marks) {
    return marks == std::floor(marks) ? Json(static_cast<std::uint64_t>(marks))
                                      : Json(std::round(100 * marks) / 100);
}

void addMarks(Json& object, const Marks& marks) {
    object["positions"] = marks.positions;
    object["best"] = marksAsJson(marks.best);
    object["kept_result"] = marksAsJson(marks.keptResult);
}

void addMarks(Json& object, const MarksByPhase& marks) {
    for (std::size_t i = 0; i < GRADED_PHASES.size(); ++i)
        addMarks(object["phases"][GRADED_PHASES.at(i)], marks.phases.at(i));
    addMarks(object, marks.total());
}

}  // namespace

std::string GradeReport::toText(const Notation& notation, bool colour) const {
    std::string text = fmt::format("{} on {} {} ({})\n", player,
                                   counted(card.player.total().positions, "position"), source,
                                   notation.rules().describe());
    text += describeMarks(*this) + describeUngraded(card) + '\n' + drawRateTable(card);
    for (std::size_t i = 0; i < card.worst.size(); ++i) {
        const ReviewedMove& move = card.worst[i];
        const Square better{move.bestColumn, move.board.height(move.bestColumn)};
        text += fmt::format("\nWorst move {} of {}: column {} in position {}\n", i + 1,
                            card.worst.size(), notation.column(move.column),
                            nameOfPosition(move.board, notation.numberOf(0) == 0));
        text += drawGrid(move.board, notation, {better}, colour) + "* marks the best move.\n";
        text += describeCommentary(move, comments.at(i), notation) + '\n';
    }
    return text;
}

std::string GradeReport::toJson(const Notation& notation) const {
    Json object{{"player", player},
                {"seed", seed},
                {"levels", Json::array()},
                {"nearest_levels", stoppedEarly ? std::vector<int>{} : card.nearestLevels()},
                {"worst", Json::array()},
                {"forfeits", card.forfeits},
                {"first_forfeits", Json::array()},
                {"stopped_early", stoppedEarly},
                {"unsolved", card.unsolved},
                {"steals", card.steals}};
    for (std::size_t level = 0; level < card.levels.size(); ++level) {
        Json entry{{"level", level}};
        addMarks(entry, card.levels.at(level));
        object["levels"].push_back(entry);
    }
    for (std::size_t i = 0; i < card.worst.size(); ++i) {
        const ReviewedMove& move = card.worst[i];
        object["worst"].push_back({{"position", notation.moves(move.board.moves())},
                                   {"column", notation.numberOf(move.column)},
                                   {"score", move.played.score.value()},
                                   {"best_column", notation.numberOf(move.bestColumn)},
                                   {"best_score", move.best.score.value()},
                                   {"text", describeCommentary(move, comments.at(i), notation)}});
    }
    for (const Scorecard::Forfeited& forfeit : card.firstForfeits) {
        object["first_forfeits"].push_back(
            {{"position", notation.moves(forfeit.board.moves())}, {"error", forfeit.cause}});
    }
    addMarks(object, card.player);
    return toLine(object) + '\n';
}

}  // namespace connect4::arena
