#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <stdexcept>

#include "features/coach/commands.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/coach/review/mistakes.hpp"
#include "features/coach/review/review_phrases.hpp"
#include "features/coach/review/review_screen.hpp"
#include "features/formats/input.hpp"
#include "player/search/budget.hpp"
#include "textui/command_line.hpp"
#include "textui/phrases.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

constexpr std::chrono::milliseconds TIME_FOR_MANY_GAMES{30000};

struct ReviewFlags {
    InputFlags input;
    std::optional<int> game;
    std::optional<std::string> player;
};

// One game.

/// What the move did to the result.
std::string gradeOf(const ReviewedMove& move) {
    if (move.judgement() <= Judgement::BEST) return nameOf(move.judgement());
    if (!move.threwResult()) return "kept_result";
    return likelyOutcome(move.best) == Outcome::WIN ? "threw_win" : "threw_draw";
}

Json moveAsJson(const ReviewedMove& move, bool decisive, bool isKey,
                const std::optional<Commentary>& commentary, const Notation& notation) {
    Json object{{"move", move.board.moves().size() + 1},
                {"side", lowerCase(nameOf(move.side()))},
                {"column", notation.numberOf(move.column)},
                {"score", orNull(move.played.score)},
                {"best_column", notation.numberOf(move.bestColumn)},
                {"best_score", orNull(move.best.score)},
                {"grade", gradeOf(move)},
                {"estimate", move.isEstimate()},
                {"decisive", decisive},
                {"given", move.given},
                {"judgement", nameOf(move.judgement())},
                {"key_moment", isKey}};
    if (commentary) {
        Json& reason = object["reason"];
        reason = reasonAsJson(commentary->boardOfPoint(move), commentary->point(),
                              describeCommentary(move, *commentary, notation), notation);
        std::vector<int> line = commentary->point().line;
        if (commentary->punishment) line.insert(line.begin(), move.column);
        reason["line"] = notation.moves(line);
    }
    return object;
}

void printReview(const GameRecord& game, const Options& options, const Console& console) {
    const Engine engine(options.engineOptions());
    const Notation notation(game.rules, options.zeroBased);
    ProgressLine progress(console);
    const Budget budget(progress.following("Reviewing", options.limits()));
    const Review review = reviewGame(game, engine, budget.left(0.8));
    const std::optional<std::size_t> deciding = review.decidingMove();
    const std::vector<std::size_t> keys = review.keyMoments(game.onlyPerson());
    std::vector<std::size_t> shown = keys;
    if (deciding && std::ranges::count(keys, *deciding) == 0) shown.push_back(*deciding);
    std::vector<std::optional<Commentary>> commentaries(review.moves.size());
    const SearchLimits each = budget.left(1 / static_cast<double>(shown.size() + 1));
    for (const std::size_t i : shown) commentaries[i] = commentOn(review.moves[i], engine, each);
    progress.clear();
    if (options.json) {
        for (std::size_t i = 0; i < review.moves.size(); ++i) {
            const bool isKey = std::ranges::count(keys, i) > 0;
            console.out << toLine(moveAsJson(review.moves[i], deciding == i, isKey, commentaries[i],
                                             notation))
                        << '\n';
        }
        return;
    }
    console.out << drawReview(review, notation);
    for (const std::size_t i : shown) {
        const ReviewedMove& move = review.moves[i];
        const Commentary& commentary = commentaries[i].value();
        console.out << '\n'
                    << drawMarkedGrid(move.board, notation, marksOf(move, commentary),
                                      console.colour);
        if (deciding == i) console.out << describeDecision(review) << '\n';
        console.out << describeCommentary(move, commentary, notation) << '\n';
    }
    if (!deciding) console.out << '\n' << describeDecision(review) << '\n';
}

int reviewOneGame(const GameStart& game, const Options& options, const Console& console) {
    const GameRecord& record = game.record;
    if (!record.forfeit.empty()) console.err << "connect4: " << describeStatus(record) << '\n';
    if (record.moves.empty()) throw std::runtime_error("there are no moves to review");
    if (!options.json && (console.atTerminal() || options.plain)) {
        return withTextUI(options, console, [&](View& view, const Context& context) {
            for (const std::string& note : game.notes) view.say(note);
            const Next next = openReview(record, view, context);
            return next.goesBack() ? Next(actions::QUIT) : next;
        });
    }
    for (const std::string& note : game.notes) console.err << "connect4: " << note << '\n';
    printReview(record, options, console);
    return 0;
}

// Many games.

/// Where a game does not tell its players apart, they go by their colours.
GameToCheck withNames(GameRecord game, int number) {
    const auto& [red, black] = game.players;
    std::array names{red.label(), black.label()};
    if (names[0] == names[1]) names = {nameOf(Side::RED), nameOf(Side::BLACK)};
    return {std::move(game), static_cast<std::size_t>(number), std::move(names)};
}

/// The player that was asked for, or else the only named or outside one, or else all of them.
std::vector<std::string> playersToReview(const std::vector<GameToCheck>& games,
                                         const std::optional<std::string>& wanted) {
    std::set<std::string> seen;
    std::vector<std::string> all;
    std::vector<std::string> chosen;
    for (const GameToCheck& game : games) {
        for (const Side side : BOTH_SIDES) {
            const std::string& name = game.names.at(indexOf(side));
            if (name == wanted) return {name};
            if (!seen.insert(name).second) continue;
            all.push_back(name);
            const PlayerSpec& player = game.record.player(side);
            if (wanted ? lowerCase(name) == lowerCase(*wanted) || player.toString() == *wanted
                       : player.isOutside() || !player.name.empty()) {
                chosen.push_back(name);
            }
        }
    }
    if (chosen.size() == 1) return chosen;
    if (!wanted) return all;
    std::string message = inQuotes(*wanted) + " is not one of the players:";
    for (const std::string& name : all) message += "\n  " + name;
    throw std::runtime_error(message);
}

/// The command that reads the same games again, quoted for a shell. Empty unless they are in a
/// file.
std::string commandToRepeat(const InputFlags& input, const Options& options) {
    const bool isArgument =
        input.arguments.size() == 1 && namesAFile(input.arguments[0], input.reading(options));
    const std::string& file = isArgument ? input.arguments[0] : input.file;
    if (file.empty() || file == "-") return "";
    const std::string word =
        shellWord((file.starts_with('-') ? "./" : "") + printable(file, file.size()));
    std::string command = "connect4 review " + std::string(isArgument ? "" : "--file ") + word;
    if (options.zeroBased) command += " --zero-based";
    if (options.rulesGiven) {
        command +=
            fmt::format(" --columns {} --rows {} --connect {}{}", options.columns, options.rows,
                        options.connect, options.noDiagonals ? " --no-diagonals" : "");
    }
    return command;
}

void reviewManyGames(Games input, const ReviewFlags& flags, const Options& options,
                     const Console& console) {
    std::vector<GameToCheck> games;
    games.reserve(input.size());
    for (auto& [number, game] : input) games.push_back(withNames(std::move(game.record), number));
    const std::vector<std::string> players = playersToReview(games, flags.player);
    const bool inFull = players.size() == 1;

    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    const std::vector<MistakeReport> reports = findMistakes(
        games, players, inFull, Engine(options.engineOptions()),
        options.limits(TIME_FOR_MANY_GAMES),
        [&](std::size_t done, std::size_t all) { progress.updateCount("games", done, all); });
    progress.clear();

    const ReportStyle style{commandToRepeat(flags.input, options), options.zeroBased,
                            console.colour};
    if (options.json) {
        for (const MistakeReport& report : reports)
            console.out << toLine(mistakesAsJson(report, style)) << '\n';
    } else {
        console.out << (inFull ? drawMistakes(reports[0], style) : drawMistakesBriefly(reports));
    }
}

int reviewInput(const ReviewFlags& flags, const Options& options, const Console& console) {
    // With --plain, what is piped in are the answers.
    if (!flags.input.namesSource() && (options.plain || !hasPipedInput(console))) {
        if (flags.game || flags.player)
            throw UsageError("--game and --player need a file of games");
        const std::vector<std::filesystem::path> stored = storedGames(stateFolder());
        if (stored.empty())
            throw std::runtime_error("there is no game yet; give moves or a saved file");
        return reviewOneGame({.record = loadGame(stored.front())}, options, console);
    }
    Games games = readGames(flags.input, options, console);
    if (flags.game || (games.size() == 1 && !flags.player)) {
        return reviewOneGame(chooseGame(games, flags.game), options, console);
    }
    reviewManyGames(std::move(games), flags, options, console);
    return 0;
}

}  // namespace

void addReviewCommand(const Flags& program) {
    auto& flags = program.storage<ReviewFlags>();
    const Flags review = program
                             .command("review", "Judge each move of a game, or sum up many games",
                                      std::bind_front(reviewInput, std::cref(flags)))
                             .withUsualFlags();
    review.reword("--movetime",
                  "Time limit, 0 for none (default 10000; 30000 for many games together)");
    flags.input.declare(review, "Moves, a board or a file (default: the last game)");
    const Flag game = review.number("--game", flags.game, 1, INT32_MAX, "Which one, of many games");
    review.text("--player", "NAME", flags.player, "Whose mistakes to sum up, in many games")
        .excludes({game});
    review.json();
}

}  // namespace connect4
