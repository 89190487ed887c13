
#include <algorithm>
#include <memory>

#include "player/search/budget.hpp"
#include "player/support/parallel.hpp"
#include "textui/game_keeper.hpp"
#include "features/coach/review/review_session.hpp"
#include "textui/command_line.hpp"
#include "features/coach/review/games_review.hpp"
#include "textui/json.hpp"
#include "features/formats/one_position.hpp"
#include "textui/storage/game_store.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

struct ReviewSettings {
    std::optional<int> game;
    std::optional<std::string> player;
};

GameStart gameToReview(const Options& options, bool isPiped, const Console& console) {
    const GameRecord defaults{options.rules()};
    const std::string file = options.arguments.empty() ? options.file : options.arguments.front();
    if (file.empty() && !isPiped) {
        const std::vector<std::filesystem::path> stored = storedGames(stateFolder());
        if (stored.empty())
            throw std::runtime_error("there is no game yet; give moves or a saved file");
        return {loadGame(stored.front(), defaults)};
    }
    return startOf(
        fileExists(file) ? loadOneGame(file, options.reading()) : readOneInput(options, console),
        defaults);
}

void printReview(const GameRecord& game, const Options& options, const Console& console) {
    const Engine engine(options.engineOptions());
    const Notation notation(game.rules, options.zeroBased);
    ProgressLine progress(console);
    const Budget budget(progress.following("Reviewing", options.limits()));
    const Review review = reviewGame(game.board(), engine, budget.left(0.8), game.given);
    const std::optional<std::size_t> deciding = review.decidingMove();
    const std::vector<std::size_t> keys = review.keyMoments(game.onlyPerson());
    std::vector<std::size_t> taught = keys;
    if (deciding && std::ranges::count(keys, *deciding) == 0) taught.push_back(*deciding);
    std::vector<std::optional<Lesson>> lessons(review.moves.size());
    const SearchLimits each{budget.left(1 / static_cast<double>(taught.size() + 1)).moveTime, 1};
    parallelFor(taught.size(), options.limits().threads, [&](std::size_t i) {
        lessons[taught[i]] = lessonOf(review.moves[taught[i]], engine, each);
    });
    progress.clear();
    if (options.json) {
        for (std::size_t i = 0; i < review.moves.size(); ++i) {
            console.out << json::reviewedMove(review.moves[i], deciding == i,
                                              std::ranges::count(keys, i) > 0, lessons[i], notation)
                        << '\n';
        }
        return;
    }
    console.out << drawReview(review, notation);
    for (const std::size_t i : taught) {
        const ReviewedMove& move = review.moves[i];
        const Lesson& lesson = lessons[i].value();
        console.out << '\n'
                    << drawMarkedGrid(move.board, notation, marksOf(move.board, lesson.point),
                                      console.colour);
        if (deciding == i) console.out << describeDecision(review) << '\n';
        console.out << describeLesson(move, lesson, notation) << '\n';
    }
    if (!deciding) console.out << '\n' << describeDecision(review) << '\n';
}

int reviewCommand(const ReviewSettings& settings, const Options& options, const Console& console) {
    const std::string file = options.arguments.empty() ? options.file : options.arguments.front();
    if (isGamesFile(file) && !settings.game) {
        reviewGamesFile(file, settings.player, options, console);
        return 0;
    }
    if (settings.player || (settings.game && file.empty())) {
        if (!file.empty()) openForReading(file);  // it names the cause, if the file is missing
        throw UsageError("--game and --player need a file of games, as --save writes it");
    }
    // With --plain, what is piped in are the answers.
    const bool isPiped = file == "-" || (file.empty() && !options.plain && hasPipedInput(console));
    const GameStart start = settings.game ? GameStart{loadNumberedGame(file, settings.game)}
                                          : gameToReview(options, isPiped, console);
    const GameRecord& game = start.record;
    if (settings.game && !game.forfeit.empty())
        console.err << "connect4: " << describeStatus(game) << '\n';
    if (game.moves.empty()) throw std::runtime_error("there are no moves to review");
    if (!options.json && (console.atTerminal() || options.plain)) {
        return withTextUI(options, console, [&](View& view, const Context& context) {
            for (const std::string& note : start.notes) view.say(note);
            const Next next = reviewTogether(game, view, context);
            return next.game || next.command == Command::MENU ? next : Request{Command::QUIT};
        });
    }
    for (const std::string& note : start.notes) console.err << "connect4: " << note << '\n';
    printReview(game, options, console);
    return 0;
}

}  // namespace

void addReview(const Flags& program) {
    Options& options = program.options;
    const auto settings = std::make_shared<ReviewSettings>();
    const auto run = [settings](const Options& given, const Console& console) {
        return reviewCommand(*settings, given, console);
    };
    const Flags review =
        program.command("review", "Grade each move of a game, or sum up a file of games", run)
            .withUsualFlags();
    review.reword("--movetime",
                  "Time limit, 0 for none (default 10000; 30000 for a file of games)");
    const Flag moves =
        review
            .words("moves", options.arguments, "Moves, a board or a file (default: the last game)")
            .count(0, 1);
    review.text("--file", "FILE", options.file, "Read this file; - for standard input")
        .excludes({moves});
    review.boards();
    const Flag game =
        review.number("--game", settings->game, 1, INT32_MAX, "Which one, in a file of games");
    review
        .text("--player", "NAME", settings->player, "Whose mistakes to sum up, in a file of games")
        .excludes({game});
    review.json();
}

}  // namespace connect4
