// A page for each student, and `replay`, with which they play one of its games again.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "features/arena/bots/bots.hpp"
#include "features/arena/commands.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "features/arena/tournament/tournament.hpp"
#include "features/coach/review/mistakes.hpp"
#include "player/support/errors.hpp"
#include "textui/phrases.hpp"
#include "textui/storage/files.hpp"
#include "textui/terminal/plain/pictures.hpp"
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

/// It needs only the student's own program, since it holds the rival's moves.
std::string commandToReplay(const Entrant& entrant, const ScheduledGame& game, Side own,
                            const Options& options) {
    const GameRecord& record = game.record;
    const Rules& rules = record.rules;
    PlayerSpec unnamed = entrant.player;
    unnamed.name.clear();
    std::string command = "connect4 replay ";
    command += entrant.submission.empty()
                   ? shellWord(unnamed.toString())
                   : shellPath(entrant.submission) + " --protocol " + unnamed.kind;
    command += fmt::format(" --as {} --seed {} --movetime {} --given {} --moves {}",
                           lowerCase(nameOf(own)), game.seeds.at(indexOf(own)),
                           options.limits().moveTime.count(), record.given,
                           Notation(rules).moves(record.moves));
    if (record.stolen) command += " --stolen";
    if (rules != usualRulesFor({entrant.player})) {
        command +=
            fmt::format(" --columns {} --rows {} --connect {}{}", rules.columns(), rules.rows(),
                        rules.toConnect(), rules.diagonals() ? "" : " --no-diagonals");
    }
    const BotOptions& bots = botOptions();
    if (bots.startup != BotOptions{}.startup)
        command += fmt::format(" --bot-startup {}", bots.startup);
    if (bots.megabytes != BotOptions{}.megabytes)
        command += fmt::format(" --bot-memory {}", bots.megabytes);
    for (const std::filesystem::path& shared : bots.paths)
        command += " --bot-path " + shellWord(shared);
    return command;
}

/// Classmates are summed up and never named, since their results are their own.
std::string describeResults(std::size_t rank, const TournamentResult& result) {
    const Entrant& row = result.ranked(rank);
    const auto line = [](const std::string& against, const WinsAndLosses& results) {
        return fmt::format("  {:24}{:6}{:7}{:7}{:6}%\n", against, results.wins, results.draws,
                           results.losses, results.percent());
    };
    std::string text = fmt::format(
        "Rank {} of {}. Rating {:+}, with a 95% interval from {:+} to {:+}; the average is 0.\n",
        rank + 1, result.ranking.size(), std::lround(row.rating.elo), std::lround(row.rating.low()),
        std::lround(row.rating.high()));
    if (!row.level.empty()) text += "Level reached: " + row.level + ".\n";
    if (row.effort.moves > 0)
        text += fmt::format("Time a move: {:.1f} ms.\n", row.millisecondsPerMove());
    text += fmt::format("\n  {:24}   Won  Drawn   Lost  Score\n", "Against");
    WinsAndLosses classmates;
    for (const auto& [other, results] : row.against) {
        if (isStudent(result.entrants.all[other])) {
            classmates = {classmates.wins + results.wins, classmates.draws + results.draws,
                          classmates.losses + results.losses};
        } else {
            text += line(result.entrants.all[other].label, results);
        }
    }
    if (classmates.games() > 0) text += line("the other entries", classmates);
    return text + line("everyone", row.results);
}

std::string describeGames(std::size_t student, const TournamentResult& result,
                          MistakeReport mistakes) {
    std::string forfeits;
    std::string worst;
    for (const ScheduledGame& game : result.games) {
        if (game.players[0] != student && game.players[1] != student) continue;
        const Side own = game.players[0] == student ? Side::RED : Side::BLACK;
        const auto command = [&] {
            return "  " + commandToReplay(result.entrants.all[student], game, own, result.options) +
                   '\n';
        };
        if (std::ranges::count(mistakes.worst, game.number, &Mistake::game) > 0) {
            worst += fmt::format("\nTo replay game {}:\n{}", game.number, command());
        }
        if (!game.isForfeitBy(own)) continue;
        forfeits += fmt::format("\nGame {}, as {}: {}To replay it:\n{}", game.number, nameOf(own),
                                describeForfeit(game.record.forfeit, game.output), command());
    }
    mistakes.forfeits.clear();  // they have a section of their own
    return "\nMISTAKES\n\n" +
           drawMistakes(mistakes, {.zeroBased = result.options.zeroBased, .namesFlag = false}) +
           worst + (forfeits.empty() ? "" : "\nFORFEITS\n" + forfeits) +
           "\nA replay runs your program with the same seed against the recorded moves.\n"
           "Change the path in the command if your copy is elsewhere.\n";
}

std::vector<MistakeReport> mistakesOfStudents(const TournamentResult& result,
                                              const Console& console) {
    const std::vector<Entrant>& entrants = result.entrants.all;
    std::vector<std::string> students;
    for (const Entrant& entrant : entrants) {
        if (isStudent(entrant) && entrant.hasPlayed()) students.push_back(entrant.label);
    }
    if (students.empty()) return {};
    std::vector<GameToCheck> games;
    games.reserve(result.games.size());
    for (const ScheduledGame& game : result.games) {
        games.push_back({game.record,
                         game.number,
                         {entrants[game.players[0]].label, entrants[game.players[1]].label}});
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
std::string fileNameFor(std::string label, const std::set<std::string>& taken) {
    constexpr std::size_t LONGEST = 50;
    label = printable(label, LONGEST);
    std::ranges::replace_if(
        label, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; },
        '_');
    if (label.starts_with('.') || label.starts_with('-')) label.front() = '_';
    std::string name = label + ".txt";
    for (int copy = 2; std::ranges::count(taken, lowerCase(name), lowerCase) > 0; ++copy)
        name = fmt::format("{} ({}).txt", label, copy);
    return name;
}

bool isPage(const std::filesystem::path& file) {
    std::string start(PAGE_HEADING.size(), ' ');
    if (std::filesystem::is_regular_file(file))
        std::ifstream(file).read(start.data(), std::ssize(start));
    return start == PAGE_HEADING;
}

/// Moves the pages of entries that are gone, so that nobody takes them for today's.
void putAwayOldPages(const std::filesystem::path& folder, const std::set<std::string>& current,
                     const Console& console) {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    for (const std::filesystem::path& file : files) {
        if (current.contains(file.filename()) || file.extension() != ".txt" || !isPage(file))
            continue;
        createFolder(folder / "former");
        std::filesystem::rename(file, folder / "former" / file.filename());
        note(console, "moved the old page " + shown(file) + " to " + shown(folder / "former"));
    }
}

/// Plays the recorded moves of a game for as long as the other player does.
class RecordedPlayer final : public Player {
public:
    RecordedPlayer(std::vector<int> moves, bool steals)
        : moves_(std::move(moves)), steals_(steals) {}

    int suggestMove(const Board& board) override {
        const std::vector<int>& played = board.moves();
        if (played.size() >= moves_.size() ||
            !std::equal(played.begin(), played.end(), moves_.begin())) {
            throw Forfeit("the record has no move here");
        }
        if (std::exchange(steals_, false)) throw Steal();
        return moves_[played.size()];
    }

private:
    std::vector<int> moves_;
    bool steals_;
};

struct ReplaySettings : EntrantSettings {
    std::string side;
    std::string moves;
    std::size_t given = 0;
    std::optional<std::uint64_t> seed;
    bool stolen = false;
};

std::string describeReplay(const ScheduledGame& game, const std::vector<int>& recorded,
                           const Notation& notation) {
    const std::vector<int>& moves = game.record.moves;
    const auto [now, then] = std::ranges::mismatch(moves, recorded);
    const Side own = game.players[0] == 0 ? Side::RED : Side::BLACK;
    const std::size_t number = now - moves.begin() + 1;
    if (now != moves.end()) {
        return fmt::format("At move {} it now plays {}, where {}.\n", number, notation.column(*now),
                           then == recorded.end() ? "the record ends"
                                                  : "the record has " + notation.column(*then));
    }
    const std::string agreement = then == recorded.end()
                                      ? "It played every recorded move again.\n"
                                      : fmt::format("It left the record at move {}.\n", number);
    if (game.isForfeitBy(opponentOf(own)))
        return agreement + "The record ends on its opponent's turn.\n";
    return agreement + describeForfeit(describeStatus(game.record), game.output);
}

int replayCommand(const ReplaySettings& settings, const Options& given, const Console& console) {
    const Entrants entrants = gatherEntrants(settings, {}, given.rules(), console);
    const Entrant& entrant = entrants.all.at(0);
    if (!entrant.failure.empty())
        throw BadInput(entrant.label + " cannot start: " + entrant.failure);
    const Options options = withDefaultRules(given, usualRulesFor({entrant.player}));
    const Notation notation = options.notation();
    const std::vector<int> moves = fromArguments(
        [&] { return notation.play(analysisBoard(options.rules()), settings.moves).moves(); });
    if (settings.given > moves.size())
        throw UsageError("--given is more than the number of --moves");

    // --as is the side on which it ended. Whoever began as Black made the steal.
    const bool beginsAsRed = (settings.side == "red") != settings.stolen;
    ScheduledGame start{{{.rules = options.rules(), .moves = moves, .given = settings.given}}};
    start.record.moves.resize(settings.given);
    start.players = beginsAsRed ? Pairing{0, 1} : Pairing{1, 0};
    const Engine engine(options.engineOptions());
    const ScheduledGame game = playScheduled(start, [&](Side side) -> std::unique_ptr<Player> {
        if ((side == Side::RED) != beginsAsRed)
            return std::make_unique<RecordedPlayer>(moves, settings.stolen && beginsAsRed);
        return entrant.player.variedBy(settings.seed.value_or(1))
            .makeComputer(engine, {options.limits().moveTime, 1});
    });
    console.out << drawGrid(game.record.board(), notation, console.colour)
                << "Moves: " << notation.moves(game.record.moves) << '\n'
                << describeReplay(game, moves, notation);
    return 0;
}

}  // namespace

void writeReports(const std::filesystem::path& folder, const TournamentResult& result,
                  const Console& console) {
    const std::vector<MistakeReport> mistakes = mistakesOfStudents(result, console);
    std::set<std::string> fileNames;
    for (std::size_t i = 0; i < result.entrants.all.size(); ++i) {
        const Entrant& entrant = result.entrants.all[i];
        if (!isStudent(entrant)) continue;
        std::string page = fmt::format("{}{}\n{}\n\n", PAGE_HEADING, entrant.label,
                                       result.options.rules().describe());
        if (entrant.hasPlayed()) {
            const std::size_t rank = std::ranges::find(result.ranking, i) - result.ranking.begin();
            const auto own = std::ranges::find(mistakes, entrant.label, &MistakeReport::player);
            page += describeResults(rank, result) + describeGames(i, result, *own);
        } else if (entrant.failure.empty()) {
            page += "It played no games, as it had no opponent that could start.\n";
        } else {
            page += "It played no games, as it could not start: " +
                    describeForfeit(entrant.failure, entrant.output);
            if (entrant.player.isOutside()) {
                ScheduledGame trial{{{.rules = result.options.rules()}}};
                trial.seeds[0] = TRIAL_SEED;
                page += "To try it again:\n  " +
                        commandToReplay(entrant, trial, Side::RED, result.options) + '\n';
            }
        }
        const auto file = folder / *fileNames.insert(fileNameFor(entrant.label, fileNames)).first;
        if (fileExists(file) && !isPage(file))
            throw std::runtime_error(shown(file) +
                                     " is not a report; give --reports another folder");
        replaceFile(file, page);
    }
    putAwayOldPages(folder, fileNames, console);
    note(console, "wrote " + counted(fileNames.size(), "report") + " to " + shown(folder));
}

void addReplay(const Flags& program) {
    auto& settings = program.storage<ReplaySettings>();
    const auto run = std::bind_front(replayCommand, std::cref(settings));
    const Flags replay =
        program.command("replay", "Run a bot again against the recorded moves of a game", run)
            .withUsualFlags();
    replay.words("player", settings.arguments, "A submission, or " + listPlayerKinds())
        .count(1, 1)
        .required();
    replay.text("--moves", "MOVES", settings.moves, "All the moves of the game").required();
    replay.text("--as", "SIDE", settings.side, "The player's side")
        .oneOf({"red", "black"})
        .required();
    replay.number<std::size_t>("--given", settings.given, 0, 1000,
                               "How many moves were the opening (default 0)");
    replay.toggle("--stolen", settings.stolen, "The players swapped sides after the first disc");
    replay.seed(settings.seed);
    declareProtocols(replay, settings.protocols);
    replay.players();
}

}  // namespace connect4::arena
