// A page for each student.

#include "features/arena/tournament/tournament.hpp"
#include "features/coach/review/mistakes.hpp"
#include "textui/storage/files.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4::arena {
namespace {

constexpr std::string_view PAGE_HEADING = "Tournament report for ";
/// For finding the mistakes. Few need all of it.
constexpr std::chrono::milliseconds REVIEW_TIME_A_STUDENT{3000};
constexpr std::chrono::milliseconds LEAST_REVIEW_TIME{30000};
/// So that a few games on a board too large to solve do not take all of that time.
constexpr std::chrono::milliseconds MAX_REVIEW_TIME_A_GAME{1500};

bool isStudent(const Entrant& entrant) {
    return entrant.player.isOutside() || !entrant.player.name.empty();
}

/// Classmates are summed up and never named, since their results are their own.
std::string describeResults(const Standing& row, const TournamentResult& result) {
    const auto line = [](const std::string& against, const WinsAndLosses& results) {
        return fmt::format("  {:24}{:6}{:7}{:7}{:6}%\n", against, results.wins, results.draws,
                           results.losses, results.percent());
    };
    std::string text = fmt::format(
        "Rank {} of {}. Rating {:+}, with a 95% interval from {:+} to {:+}; the average is 0.\n",
        &row - result.standings.data() + 1, result.players(), std::lround(row.rating.elo),
        std::lround(row.rating.low()), std::lround(row.rating.high()));
    if (!row.level.empty()) text += "Level reached: " + row.level + ".\n";
    if (row.effort.moves > 0)
        text += fmt::format("Time a move: {:.1f} ms.\n", row.millisecondsPerMove());
    text += fmt::format("\n  {:24}   Won  Drawn   Lost  Score\n", "Against");
    WinsAndLosses classmates;
    for (const auto& [other, results] : row.against) {
        if (isStudent(result.at(other))) {
            classmates = {classmates.wins + results.wins, classmates.draws + results.draws,
                          classmates.losses + results.losses};
        } else {
            text += line(result.at(other).label, results);
        }
    }
    if (classmates.games() > 0) text += line("the other entries", classmates);
    return text + line("everyone", row.results);
}

std::string describeGames(const Standing& student, const TournamentResult& result,
                          MistakeReport mistakes) {
    std::string forfeits;
    std::string worst;
    for (const auto& [number, game] : result.games) {
        if (std::ranges::count(game.players, student.place) == 0) continue;
        const Side own = game.players[0] == student.place ? Side::RED : Side::BLACK;
        const std::string command = commandToReplay(student, game, own, result.options);
        if (std::ranges::count(mistakes.worst, number, &Mistake::game) > 0)
            worst += fmt::format("\nTo replay game {}:\n  {}\n", number, command);
        if (!game.isForfeitBy(own)) continue;
        forfeits += fmt::format("\nGame {}, as {}: {}\nTo replay it:\n  {}\n", number, nameOf(own),
                                game.record.forfeit, command);
    }
    mistakes.forfeits.clear();  // they have a section of their own
    return "\nMISTAKES\n\n" +
           drawMistakes(mistakes, {.zeroBased = result.options.zeroBased, .namesFlag = false}) +
           worst + (forfeits.empty() ? "" : "\nFORFEITS\n" + forfeits) +
           "\nA replay runs your program with the same seed against the recorded moves,\n"
           "and shows all that it prints. Change the path if your copy is elsewhere.\n";
}

std::vector<MistakeReport> mistakesOfStudents(const TournamentResult& result,
                                              const Console& console) {
    std::vector<std::string> students;
    for (const Standing& entrant : result.standings) {
        if (isStudent(entrant) && entrant.hasPlayed()) students.push_back(entrant.label);
    }
    if (students.empty()) return {};
    std::vector<GameToCheck> games;
    games.reserve(result.games.size());
    for (const auto& [number, game] : result.games) {
        const auto [red, black] = game.players;
        games.push_back({game.record, number, {result.at(red).label, result.at(black).label}});
    }
    const SearchLimits limits{
        std::min(std::max(LEAST_REVIEW_TIME, REVIEW_TIME_A_STUDENT * std::ssize(students)),
                 MAX_REVIEW_TIME_A_GAME * (std::ssize(games) + 1)),
        result.options.threadCount()};
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    const auto onGame = [&](std::size_t done, std::size_t total) {
        progress.updateCount("reviews", done, total);
    };
    return findMistakes(games, students, true, Engine(result.options.engineOptions()), limits,
                        onGame);
}

/// A name that stays inside the folder, and differs from those `taken` even without its case.
std::string takeFileName(std::string label, std::set<std::string>& taken) {
    constexpr std::size_t LONGEST = 50;
    label = printable(label, LONGEST);
    std::ranges::replace_if(
        label, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; },
        '_');
    if (label.starts_with('.') || label.starts_with('-')) label.front() = '_';
    std::string name = label + ".txt";
    for (int copy = 2; !taken.insert(lowerCase(name)).second; ++copy)
        name = fmt::format("{} ({}).txt", label, copy);
    return name;
}

std::string describeAbsence(const Entrant& entrant, const Options& options) {
    if (entrant.canPlay()) return "It played no games, as it had no opponent that could start.\n";
    std::string text = "It played no games, as it could not start: " + entrant.failure + '\n';
    if (!entrant.player.isOutside()) return text;
    ScheduledGame trial{{.rules = options.rules()}};
    trial.seeds[0] = TRIAL_SEED;
    return text + "To try it again:\n  " + commandToReplay(entrant, trial, Side::RED, options) +
           '\n';
}

}  // namespace

void writeReports(const fs::path& folder, const TournamentResult& result, const Console& console) {
    const std::vector<MistakeReport> mistakes = mistakesOfStudents(result, console);
    std::set<std::string> fileNames;
    // In the order given, so that a page does not change its name when the ranks do.
    for (std::size_t place = 0; place < result.standings.size(); ++place) {
        const Standing& row = result.at(place);
        if (!isStudent(row)) continue;
        const auto own = std::ranges::find(mistakes, row.label, &MistakeReport::player);
        const std::string body =
            row.hasPlayed() ? describeResults(row, result) + describeGames(row, result, *own)
                            : describeAbsence(row, result.options);
        const fs::path file = folder / takeFileName(row.label, fileNames);
        if (fileExists(file) && firstBytes(file, PAGE_HEADING.size()) != PAGE_HEADING)
            throw BadInput(shown(file) + " is not a report; give --reports another folder");
        replaceFile(file, fmt::format("{}{}\n{}\n\n{}", PAGE_HEADING, row.label,
                                      result.options.rules().describe(), body));
    }
    note(console, "wrote " + counted(fileNames.size(), "report") + " to " + shown(folder));
}

}  // namespace connect4::arena
