#include "features/learn/record/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "textui/text.hpp"

namespace connect4::learn {
namespace {

using Accuracies = std::span<const GamesReport::Accuracy>;

/// Older mistakes say little of what there is still to learn.
constexpr int GAMES_FOR_IDEAS = 20;
constexpr std::size_t IDEAS_SHOWN = 3;
constexpr std::size_t RECENT_GAMES = 10;
/// With fewer, a rating is mostly its starting guess, and a chart shows no trend.
constexpr int GAMES_TO_SHOW_A_RATING = 5;
constexpr std::size_t GAMES_TO_SHOW_A_CHART = 3;

long nearestTen(double elo) {
    return std::lround(elo / 10) * 10;
}

Section ratingSection(const GamesReport& report) {
    Section section{"Rating: " + report.describeRating()};
    if (const auto& rating = report.rating; rating && rating->games >= GAMES_TO_SHOW_A_RATING) {
        section.lines.push_back(fmt::format("95% sure: {} to {}, from your last {}.",
                                            nearestTen(rating->low()), nearestTen(rating->high()),
                                            counted(rating->games, "rated game")));
    }
    return section;
}

Section resultsSection(const GamesReport& report) {
    Section section{"Against    won drawn  lost"};
    const auto add = [&](const std::string& name, const GamesReport::Results& results) {
        section.lines.push_back(
            fmt::format("{:9}{:5}{:6}{:6}", name, results.wins, results.draws, results.losses));
    };
    for (const auto& [level, results] : report.byLevel) {
        if (level > 0) add(fmt::format("level {}", level), results);
    }
    if (report.byLevel.contains(0)) add("others", report.byLevel.at(0));
    if (report.total.helpedWins > 0) {
        section.lines.push_back(counted(report.total.helpedWins, "win") + " had help.");
    }
    if (report.total.abandoned > 0) {
        section.lines.push_back(fmt::format("Lost by leaving: {}.", report.total.abandoned));
    }
    return section;
}

/// There must be at least one game.
BarChart::Bar meanOf(Accuracies games) {
    BarChart::Bar mean;
    for (const GamesReport::Accuracy& game : games) {
        mean.percent += game.bar.percent;
        mean.estimate = mean.estimate || game.bar.estimate;
    }
    const auto count = static_cast<int>(games.size());
    mean.percent = (mean.percent + count / 2) / count;
    return mean;
}

Section accuracySection(Accuracies all) {
    if (all.empty()) return {"Accuracy", {"No game without help is reviewed yet."}};
    const Accuracies recent = all.last(std::min(all.size(), RECENT_GAMES));
    const BarChart::Bar mean = meanOf(recent);
    Section section{fmt::format("Accuracy: {}{}% in the last {}", mean.estimate ? "~" : "",
                                mean.percent,
                                recent.size() == 1 ? "game" : counted(recent.size(), "game"))};
    if (all.size() < GAMES_TO_SHOW_A_CHART) return section;
    const std::size_t each = (all.size() + BarChart::MAX_BARS - 1) / BarChart::MAX_BARS;
    // From the latest back, so that only the oldest bar may stand for fewer games.
    for (Accuracies rest = all; !rest.empty();) {
        const std::size_t count = std::min(each, rest.size());
        section.chart.bars.insert(section.chart.bars.begin(), meanOf(rest.last(count)));
        rest = rest.first(rest.size() - count);
    }
    section.chart.from = all.front().day;
    section.chart.to = all.back().day;
    section.lines.push_back(fmt::format("{} a bar{}.",
                                        each == 1 ? "One game" : counted(each, "game"),
                                        meanOf(all).estimate ? "; ~ is an estimate" : ""));
    return section;
}

Section missedSection(const GamesReport& report) {
    if (report.gamesForIdeas == 0) return {"Most often missed", {"No game is reviewed yet."}};
    Section section{"Most often missed, in " + counted(report.gamesForIdeas, "game")};
    for (const auto& [idea, times] : report.missed) {
        if (section.lines.size() == IDEAS_SHOWN) break;
        section.lines.push_back(fmt::format("{:3}  {}", times, namesOf(idea).display));
    }
    if (section.lines.empty()) section.lines.emplace_back("Nothing that the coach can name.");
    return section;
}

Json resultsAsJson(const std::string& name, const GamesReport::Results& results) {
    return {{"name", name},
            {"games", results.games()},
            {"wins", results.wins},
            {"draws", results.draws},
            {"losses", results.losses},
            {"helped_wins", results.helpedWins},
            {"abandoned", results.abandoned}};
}

}  // namespace

void GamesReport::Results::add(const PastGame& game) {
    ++(game.outcome == Outcome::WIN ? wins : game.outcome == Outcome::DRAW ? draws : losses);
    if (game.outcome == Outcome::WIN && game.helped) ++helpedWins;
    if (game.abandoned) ++abandoned;
}

GamesReport::GamesReport(const std::vector<PastGame>& games)
    : rating(ratePerson(games)), levelToPlay(suitableLevel(games).value_or(LEVEL_TO_BEGIN_WITH)) {
    const std::optional<PastGame> run = endOfRun(games);
    movesUp = run && run->level < levelToPlay;
    std::map<Idea, int> misses;
    for (const PastGame& game : games) {
        total.add(game);
        byLevel[game.level].add(game);
        if (game.abandoned) continue;
        if (!game.summary) {
            ++unreviewed;
            continue;
        }
        const auto& [accuracy, ideas, basis] = *game.summary;
        if (basis == GameSummary::Basis::HURRIED) ++hurried;
        if (accuracy && !game.helped) {
            accuracies.push_back({game.day, {*accuracy, basis != GameSummary::Basis::SOLVED}});
        }
        if (gamesForIdeas == GAMES_FOR_IDEAS) continue;
        ++gamesForIdeas;
        for (const Idea idea : ideas) ++misses[idea];
    }
    std::ranges::reverse(accuracies);
    for (const auto& [idea, times] : misses) missed.push_back({idea, times});
    std::ranges::sort(missed, {},
                      [](const MissedIdea& each) { return std::pair(-each.times, each.idea); });
}

std::string GamesReport::describeRating() const {
    const int games = rating ? rating->games : 0;
    if (!rating || games < GAMES_TO_SHOW_A_RATING) {
        return fmt::format(
            "after {} against a level, without help",
            counted(GAMES_TO_SHOW_A_RATING - games, games > 0 ? "more game" : "game"));
    }
    return fmt::format("{}, nearest to level {}", nearestTen(rating->elo),
                       levelNearest(rating->elo));
}

std::string GamesReport::describeBacklog() const {
    std::string text = unreviewed > 0 ? counted(unreviewed, "game") + " not yet reviewed" : "";
    if (hurried == 0) return text;
    return text.empty() ? counted(hurried, "game") + " only estimated"
                        : fmt::format("{}, {} only estimated", text, hurried);
}

std::vector<Section> GamesReport::details() const {
    return {ratingSection(*this), resultsSection(*this), accuracySection(accuracies),
            missedSection(*this)};
}

std::vector<Json> GamesReport::asJson() const {
    std::vector<Json> objects;
    for (const auto& [level, results] : byLevel) {
        if (level > 0) objects.push_back(resultsAsJson(fmt::format("level:{}", level), results));
    }
    if (byLevel.contains(0)) objects.push_back(resultsAsJson("others", byLevel.at(0)));

    Json& all = objects.emplace_back(resultsAsJson("all", total));
    all["elo"] = rating ? Json(std::lround(rating->elo)) : Json();
    all["elo_interval"] =
        rating ? Json{std::lround(rating->low()), std::lround(rating->high())} : Json();
    all["nearest_level"] = rating ? Json(levelNearest(rating->elo)) : Json();
    all["rated_games"] = rating ? rating->games : 0;
    all["accuracy"] = Json::array();
    for (const auto& [day, bar] : accuracies) {
        all["accuracy"].push_back(
            {{"day", day}, {"percent", bar.percent}, {"estimate", bar.estimate}});
    }
    all["missed"] = Json::array();
    for (const auto& [idea, times] : missed) {
        all["missed"].push_back({{"idea", namesOf(idea).word}, {"times", times}});
    }
    all["unreviewed"] = unreviewed;
    return objects;
}

}  // namespace connect4::learn
