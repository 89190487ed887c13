#include "textui/commands/json.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

#include "board/text/words.hpp"
#include "player/search/chance.hpp"
#include "features/learn/record/review_cache.hpp"
#include "textui/phrases.hpp"
#include "features/learn/record/record_phrases.hpp"

namespace connect4::json {
namespace {

using Json = nlohmann::ordered_json;

std::string toLine(const Json& object) {
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json orNull(std::optional<int> number) {
    return number ? Json(*number) : Json();
}

/// An estimate never stands in `score`.
void addVerdict(Json& object, const Board& board, const Verdict& verdict) {
    object["score"] = orNull(verdict.score);
    object["estimate"] = !verdict.score;
    object["result"] = describeVerdict(board, verdict);
    if (verdict.score) return;
    object["evaluation"] = std::clamp(verdict.estimate, -999, 999);
    object["chance"] = chanceOfPoints(verdict.estimate) / 100.0;
    object["depth"] = verdict.depth;
}

Json toJson(const Reason& reason, const std::string& text, const Notation& notation) {
    static constexpr std::array IDEAS{"wins_now",        "must_block",         "double_threat",
                                      "stacked_threats", "forcing_sequence",   "parity_threat",
                                      "ignores_threat",  "gives_square_above", "winning_plan",
                                      "drawing_plan",    "stops_threat",       "best_line"};
    static_assert(IDEAS.size() == static_cast<std::size_t>(Idea::NONE) + 1);
    Json squares = Json::array();
    for (const Square square : reason.squares) squares.push_back(Notation::square(square));
    Json object{{"idea", IDEAS.at(static_cast<std::size_t>(reason.idea))},
                {"text", text},
                {"squares", squares},
                {"line", notation.moves(reason.line)}};
    if (reason.plan) object["quiet_moves"] = reason.plan->quietMoves;
    return object;
}

Json toJson(const Board& board, const Reason& reason, const Notation& notation) {
    if (reason.idea == Idea::NONE) return nullptr;
    return toJson(reason, describeReason(board, reason, notation), notation);
}

Json resultsOf(const std::string& name, const WinsAndLosses& results) {
    return {{"name", name},
            {"games", results.games()},
            {"wins", results.wins},
            {"draws", results.draws},
            {"losses", results.losses}};
}

/// In the order of SlipKind.
constexpr std::array<const char*, SLIP_KINDS> SLIP_KEYS{
    "missed_win", "missed_block", "gave_square_above", "allowed_forcing", "deeper"};

Json toJson(const SlipCounts& counts) {
    Json object{{"forfeits", counts.forfeits},
                {"moves", counts.moves},
                {"unsolved", counts.unsolved},
                {"mistakes", counts.allSlips()},
                {"costly", counts.allCostly()}};
    for (std::size_t kind = 0; kind < SLIP_KINDS; ++kind)
        object["kinds"][SLIP_KEYS.at(kind)] = counts.slips.at(kind);
    return object;
}

}  // namespace

std::string refusal(const std::string& position, const std::string& cause) {
    return toLine({{"position", position}, {"error", cause}});
}

std::string move(const std::string& position, const Choice& choice, const Notation& notation) {
    return toLine({{"position", position},
                   {"column", notation.numberOf(choice.column)},
                   {"score", orNull(choice.verdict.score)},
                   {"depth", choice.verdict.depth},
                   {"cut_short", choice.cutShort}});
}

std::string solution(const std::string& position, int score,
                     const std::vector<std::optional<int>>& scores, std::optional<int> expected) {
    Json object{{"position", position}, {"score", score}};
    for (const std::optional<int>& each : scores) object["scores"].push_back(orNull(each));
    if (expected) object["expected"] = *expected;
    return toLine(object);
}

std::string analysis(const Board& board, const Advice& advice, const std::vector<int>& bestLine,
                     const std::vector<Reason>& reasons, const Notation& notation) {
    Json object{{"position", hasAllMoves(board) ? Json(notation.moves(board.moves())) : Json()},
                {"to_move", lowerCase(nameOf(board.sideToMove()))}};
    addVerdict(object, board, advice.verdict);
    object["result"] = describePosition(board, advice);
    object["best_column"] = notation.numberOf(advice.column);
    object["best_line"] = notation.moves(bestLine);
    object["reason"] = toJson(board, advice.reason, notation);
    for (const int column : board.legalColumns()) {
        Json entry{{"column", notation.numberOf(column)}};
        addVerdict(entry, board, verdictOn(advice.analysis, column));
        entry["reason"] = toJson(board, reasons[column], notation);
        object["columns"].push_back(entry);
    }
    return toLine(object);
}

std::string reviewedMove(const ReviewedMove& move, bool decisive, bool isKey,
                         const std::optional<Lesson>& lesson, const Notation& notation) {
    static constexpr std::array GRADES{"best", "kept_result", "threw_win", "threw_draw"};
    Json object{{"move", move.board.moves().size() + 1},
                {"side", lowerCase(nameOf(move.side()))},
                {"column", notation.numberOf(move.column)},
                {"score", orNull(move.played.score)},
                {"best_column", notation.numberOf(move.bestColumn)},
                {"best_score", orNull(move.best.score)},
                {"grade", GRADES.at(static_cast<std::size_t>(move.grade()))},
                {"estimate", move.isEstimate()},
                {"decisive", decisive},
                {"given", move.given},
                {"judgement", nameOf(move.judgement)},
                {"key_moment", isKey}};
    if (lesson)
        object["reason"] = toJson(lesson->point, describeLesson(move, *lesson, notation), notation);
    return toLine(object);
}

std::string treeSizes(const GameTree& whole, const GameTree& pruned) {
    const auto sizeAt = [](const GameTree& tree, std::size_t i) {
        return i < tree.sizes.size()
                   ? Json{{"nodes", tree.sizes[i].nodes}, {"leaves", tree.sizes[i].leaves}}
                   : Json();
    };
    std::string lines;
    for (std::size_t i = 0; i < pruned.sizes.size(); ++i) {
        lines +=
            toLine(
                {{"depth", i + 1}, {"unpruned", sizeAt(whole, i)}, {"pruned", sizeAt(pruned, i)}}) +
            '\n';
    }
    return lines;
}

std::string tree(const GameTree& tree, const Notation& notation) {
    return toLine({{"depth", tree.sizes.size()},
                   {"score", orNull(tree.choice.verdict.score)},
                   {"line", notation.moves(tree.root.line)},
                   {"column", notation.numberOf(tree.choice.column)},
                   {"value", tree.root.value},
                   {"nodes", tree.root.size.nodes},
                   {"leaves", tree.root.size.leaves}});
}

std::string lesson(int number, const CourseLesson& lesson, bool done) {
    return toLine({{"number", number},
                   {"name", lesson.name},
                   {"title", lesson.title},
                   {"done", done},
                   {"built_in", lesson.source.empty()}});
}

std::string match(const MatchReport& report, std::uint64_t seed) {
    const MatchResult& result = report.result;
    const auto [low, high] = result.scoreInterval();
    Json object{{"games", result.games()},
                {"wins", result.wins},
                {"draws", result.draws},
                {"losses", result.losses},
                {"seed", seed},
                {"score", result.score()},
                {"score_interval", {low, high}},
                {"elo", eloDifference(result.score())},
                {"elo_interval", {eloDifference(low), eloDifference(high)}}};
    for (const MatchReport::Contestant& player : report.players) {
        object["players"].push_back({{"name", player.name},
                                     {"ms_per_move", player.millisecondsPerMove()},
                                     {"nodes_per_move", player.nodesPerMove()},
                                     {"cut_short", player.effort.cutShort}});
    }
    return toLine(object);
}

std::string standings(const Standings& table) {
    const auto tenths = [](double elo) { return static_cast<double>(std::llround(10 * elo)) / 10; };
    std::string lines;
    for (const Standing& row : table.rows) {
        Json object = resultsOf(row.label, row.results);
        object["forfeits"] = row.results.forfeits();
        object["score"] = row.results.score();
        object["elo"] = tenths(row.rating.elo);
        object["elo_interval"] = {tenths(row.rating.low()), tenths(row.rating.high())};
        object["nearest_level"] = row.nearestLevel ? Json(row.nearestLevel->number) : Json();
        for (std::size_t i = 0; i < row.against.size(); ++i) {
            if (row.against[i].games() == 0) continue;
            object["against"].push_back(resultsOf(table.rows[i].label, row.against[i]));
        }
        lines += toLine(object) + '\n';
    }
    return lines;
}

std::string mistakes(const MistakeReport& report, const Notation& notation) {
    static constexpr std::array<const char*, PHASES_OF_A_GAME> PHASES{"opening", "middle",
                                                                      "ending"};
    Json object = resultsOf(report.label, report.summary.results());
    object.update(toJson(report.summary.total()));
    for (std::size_t phase = 0; phase < PHASES.size(); ++phase) {
        object["phases"][PHASES.at(phase)] = toJson(report.summary.byPhase().at(phase));
    }
    object["worst"] = Json::array();
    for (const auto& [slip, advice, command] : report.worst) {
        object["worst"].push_back({{"game", slip.game + 1},
                                   {"move", slip.board.discCount() + 1},
                                   {"position", notation.moves(slip.board.moves())},
                                   {"kind", SLIP_KEYS.at(static_cast<std::size_t>(slip.kind))},
                                   {"column", notation.numberOf(slip.column)},
                                   {"best_column", notation.numberOf(advice.column)},
                                   {"estimate", !advice.verdict.score},
                                   {"command", command}});
    }
    return toLine(object);
}

std::string record(const PlayingRecord& record, const NextStep& step) {
    const auto lineOf = [](const std::string& name, const PlayingRecord::Results& results) {
        Json object = resultsOf(name, results);
        object["helped_wins"] = results.helpedWins;
        return object;
    };
    std::string lines;
    for (const auto& [level, results] : record.byLevel) {
        lines += toLine(lineOf("level:" + std::to_string(level), results)) + '\n';
    }
    if (record.others.games() > 0) lines += toLine(lineOf("others", record.others)) + '\n';

    Json whole = lineOf("all", record.total);
    whole.update({{"elo", nullptr},
                  {"elo_interval", nullptr},
                  {"nearest_level", nullptr},
                  {"rated_games", 0}});
    if (record.rating) {
        const EloRating& rating = record.rating->rating;
        whole["elo"] = std::lround(rating.elo);
        whole["elo_interval"] = {std::lround(rating.low()), std::lround(rating.high())};
        whole["nearest_level"] = levelNearest(rating.elo);
        whole["rated_games"] = record.rating->games;
    }
    whole["accuracy"] = Json::array();
    for (const auto& [day, percent, estimate] : record.accuracies) {
        whole["accuracy"].push_back({{"day", day}, {"percent", percent}, {"estimate", estimate}});
    }
    whole["missed"] = Json::array();
    for (const auto& [idea, times] : record.missed) {
        whole["missed"].push_back({{"idea", wordOfIdea(idea)}, {"times", times}});
    }
    whole["unreviewed"] = record.unreviewed;
    whole["next"] = {{"text", describeStep(step, record).label}, {"command", commandFor(step)}};
    return lines + toLine(whole) + '\n';
}

}  // namespace connect4::json
