#include <fmt/format.h>

#include "board/text/words.hpp"
#include "player/search/budget.hpp"
#include "textui/activities/hints.hpp"
#include "textui/activities/review_session.hpp"
#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/view/phrases.hpp"
#include "textui/view/plain/pictures.hpp"
#include "textui/view/plain/progress_line.hpp"

namespace connect4 {
namespace {

GameRecord gameToReview(const Options& options) {
    GameRecord game{options.rules()};
    if (options.arguments.empty()) {
        const std::vector<std::filesystem::path> stored = storedGames(stateFolder());
        if (stored.empty()) {
            throw std::runtime_error("there is no game yet; give moves or a saved file");
        }
        return loadGame(stored.front(), game);
    }
    const std::string& text = options.arguments.front();
    if (fileExists(text)) return loadGame(text, game);
    try {
        game.moves = options.notation().play(game.board(), plainText(text)).moves();
    } catch (const BadInput& error) {
        throw error.within(inQuotes(text) + " is not a file, and not a game");
    }
    return game;
}

void printReview(const Board& board, const Options& options, const Console& console) {
    const Engine engine(options.engineOptions());
    const Notation notation(board.rules(), options.zeroBased);
    ProgressLine progress(console);
    const Budget budget(progress.following("Reviewing", options.limits()));
    const Review review = reviewGame(board, engine, budget.left(0.9));
    const std::optional<std::size_t> deciding = review.decidingMove();
    progress.clear();
    if (options.json) {
        for (std::size_t i = 0; i < review.moves.size(); ++i) {
            console.out << json::reviewedMove(review.moves[i], deciding == i, notation) << '\n';
        }
        return;
    }
    std::string text = drawReview(review, notation) + '\n';
    if (deciding) {
        const ReviewedMove& move = review.moves[*deciding];
        const Lesson lesson = lessonOf(move, engine, budget.left());
        text += drawGrid(move.board, notation, squaresToMark(move.board, lesson.better),
                         console.colour) +
                describeDecision(review) + '\n' + describeLesson(move, lesson, notation) + '\n';
    } else {
        text += describeDecision(review) + '\n';
    }
    progress.clear();
    console.out << text;
}

int reviewCommand(const Options& options, const Console& console) {
    const GameRecord game = gameToReview(options);
    if (game.moves.empty()) throw std::runtime_error("there are no moves to review");
    if (!options.json && (console.atTerminal() || options.plain)) {
        return withTextUI(options, console, [&](View& view, const Context& context) {
            const Next next = reviewTogether(game, view, context);
            return next.game || next.command == Command::MENU ? next : Request{Command::QUIT};
        });
    }
    printReview(game.board(), options, console);
    return 0;
}

}  // namespace

void addReview(const Flags& program) {
    Options& options = program.options;
    const Flags review =
        program.command("review", "Grade each move of a game", reviewCommand).withUsualFlags();
    review.words("game", options.arguments, "Moves or a saved file (default: the last game)")
        .count(0, 1);
    review.json();
}

}  // namespace connect4
