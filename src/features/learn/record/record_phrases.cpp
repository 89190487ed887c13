#include "features/learn/record/record_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "player/search/levels.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

using Accuracies = std::span<const PlayingRecord::Accuracy>;

constexpr std::size_t IDEAS_SHOWN = 3;
constexpr int LONGEST_TABLE = 12;
constexpr std::size_t GAMES_OF_LATE = 10;
/// With fewer, a rating is mostly its starting guess, and a chart shows no trend.
constexpr int GAMES_TO_SHOW_A_RATING = 5;
constexpr std::size_t GAMES_TO_SHOW_A_CHART = 3;

std::string nameOfMiss(Idea idea) {
    switch (idea) {
        case Idea::WINS_NOW: return "a win in one";
        case Idea::MUST_BLOCK:
        case Idea::IGNORES_THREAT: return "a threat to block";
        case Idea::GIVES_SQUARE_ABOVE: return "a threat above your disc";
        case Idea::DOUBLE_THREAT: return "a double threat";
        case Idea::STACKED_THREATS: return "stacked threats";
        case Idea::FORCING_SEQUENCE: return "a forcing sequence";
        case Idea::STOPS_THREAT: return "the opponent's forcing win";
        case Idea::PARITY_THREAT: return "an odd or even threat";
        case Idea::DRAWING_PLAN: return "a way to hold the draw";
        default: return "a quiet plan";
    }
}

Section ratingSection(const PlayingRecord& record) {
    const int games = record.rating ? record.rating->games : 0;
    if (!record.rating || games < GAMES_TO_SHOW_A_RATING) {
        return {"No rating yet",
                {fmt::format("It takes {} games against a level, without help: {} to go.",
                             GAMES_TO_SHOW_A_RATING, GAMES_TO_SHOW_A_RATING - games)}};
    }
    const auto tens = [](double elo) { return std::lround(elo / 10) * 10; };
    const EloRating& rating = record.rating->rating;
    const int low = levelNearest(rating.low());
    const int high = levelNearest(rating.high());
    return {
        fmt::format("Rating {}: nearest to level {}", tens(rating.elo), levelNearest(rating.elo)),
        {fmt::format(
            "95% sure: {} to {} ({}), from your last {}.", tens(rating.low()), tens(rating.high()),
            low == high ? fmt::format("level {}", low) : fmt::format("levels {} to {}", low, high),
            counted(record.rating->games, "rated game"))}};
}

Section resultsSection(const PlayingRecord& record) {
    const bool anyHelp = record.total.helpedWins > 0;
    Section section{fmt::format("{:9}{:>5}{:>6}{:>6}{}", "Against", "won", "drawn", "lost",
                                anyHelp ? "  helped*" : "")};
    const auto add = [&](const std::string& name, const PlayingRecord::Results& results) {
        section.lines.push_back(fmt::format(
            "{:9}{:5}{:6}{:6}{}", name, results.wins, results.draws, results.losses,
            results.helpedWins > 0 ? fmt::format("{:8}", results.helpedWins) : std::string()));
    };
    for (const auto& [level, results] : record.byLevel)
        add(fmt::format("level {}", level), results);
    if (record.others.games() > 0) add("others", record.others);
    if (section.lines.size() > 1) add("all", record.total);
    // A full table leaves no line for the note in a window of 24.
    if (anyHelp && std::ssize(section.lines) < LONGEST_TABLE)
        section.lines.emplace_back("* wins with hints, undos and such");
    return section;
}

/// There must be one.
BarChart::Bar meanOf(Accuracies games) {
    int sum = 0;
    for (const PlayingRecord::Accuracy& game : games) sum += game.percent;
    const auto count = static_cast<int>(games.size());
    return {(sum + count / 2) / count,
            std::ranges::any_of(games, &PlayingRecord::Accuracy::estimate)};
}

Section accuracySection(const PlayingRecord& record) {
    const Accuracies all = record.accuracies;
    if (all.empty()) return {"Accuracy", {"No game without help is reviewed yet."}};
    const Accuracies late = all.last(std::min(all.size(), GAMES_OF_LATE));
    const BarChart::Bar lately = meanOf(late);
    Section section{fmt::format("Accuracy: {} in the last {}",
                                percentage(lately.percent, lately.estimate),
                                late.size() == 1 ? "game" : counted(late.size(), "game"))};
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
    const bool anyEstimate = std::ranges::any_of(section.chart.bars, &BarChart::Bar::estimate);
    section.lines.push_back(fmt::format("{} a bar{}.",
                                        each == 1 ? "One game" : counted(each, "game"),
                                        anyEstimate ? "; ~ is an estimate" : ""));
    return section;
}

Section missedSection(const PlayingRecord& record) {
    if (record.gamesForIdeas == 0) return {"Most often missed", {"No game is reviewed yet."}};
    Section section{record.gamesForIdeas == 1
                        ? "Missed in your reviewed game"
                        : "Most often missed, in " + counted(record.gamesForIdeas, "game")};
    for (std::size_t i = 0; i < std::min(record.missed.size(), IDEAS_SHOWN); ++i) {
        section.lines.push_back(
            fmt::format("{:3}  {}", record.missed[i].times, nameOfMiss(record.missed[i].idea)));
    }
    if (section.lines.empty()) section.lines.emplace_back("Nothing that the coach can name.");
    return section;
}

}  // namespace

std::string describeHelp(const GameRecord& game) {
    // In the order of Help.
    static constexpr std::array WORDS{"hints",   "undos",         "analysis",
                                      "a retry", "swapped sides", "a set-up position"};
    if (game.help.empty()) return "";
    return "with " +
           listed(game.help, [](Help help) { return WORDS.at(static_cast<std::size_t>(help)); });
}

std::string percentage(int percent, bool estimate) {
    return fmt::format("{}{}%", estimate ? "~" : "", percent);
}

std::vector<Section> sectionsOf(const PlayingRecord& record) {
    if (record.total.games() == 0) {
        return {{"Nothing here yet, and everything to play for",
                 {"Finish a game against the computer, and this page will show your results,",
                  "your rating, how accurately you play and which ideas to learn next."}}};
    }
    return {ratingSection(record), resultsSection(record), accuracySection(record),
            missedSection(record)};
}

Menu::Item describeStep(const NextStep& step, const PlayingRecord& record) {
    using enum NextStep::Kind;
    const std::string missed = "you keep missing " + nameOfMiss(step.idea);
    switch (step.kind) {
        case MOVE_UP:
            return {fmt::format("Move up to level {}", step.level),
                    fmt::format("three wins in a row at level {}", record.outgrownLevel.value())};
        case LESSON:
            return {"Lesson: " + step.lesson->title,
                    step.idea == Idea::NONE ? "the first of the course, in a few minutes" : missed};
        case PUZZLES: return {fmt::format("Puzzles: {}", nameOfTheme(step.idea)), missed};
        case CLIMB: return {"Take the climb", "learn to beat the perfect player"};
        default:
            return {fmt::format("Play level {}", step.level),
                    std::string(describeLevel(step.level))};
    }
}

std::string commandFor(const NextStep& step) {
    using enum NextStep::Kind;
    switch (step.kind) {
        case LESSON: return "connect4 learn " + step.lesson->name;
        case PUZZLES: return fmt::format("connect4 puzzle --theme {}", nameOfTheme(step.idea));
        case CLIMB: return "connect4 learn climb";
        default: return fmt::format("connect4 play --black level:{}", step.level);
    }
}

std::string describeBacklog(const PlayingRecord& record) {
    std::string text;
    if (record.unreviewed > 0) text = counted(record.unreviewed, "game") + " not yet reviewed";
    if (record.hurried == 0) return text;
    return text.empty() ? counted(record.hurried, "game") + " only estimated"
                        : fmt::format("{}, {} only estimated", text, record.hurried);
}

}  // namespace connect4
