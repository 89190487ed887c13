#include "features/arena/bots/outside_player.hpp"

#include "board/text/notation.hpp"
#include "textui/text.hpp"
#include "player/opponents/environment.hpp"
#include "player/search/watch.hpp"
#include "player/support/errors.hpp"

namespace connect4 {
namespace {

using std::chrono::milliseconds;

/// How soon a stop flag is noticed.
constexpr milliseconds GLANCE{10};

}  // namespace

std::vector<std::string> OutsidePlayer::arguments() const {
    return {"/bin/sh", "-c", setup_.command};
}

std::string OutsidePlayer::columnRange(const Rules& rules) const {
    return "0 to " + std::to_string(rules.columns() - 1);
}

int OutsidePlayer::suggestMove(const Board& board) try {
    if (asked_ != board.grid()) ask(board);
    awaitLine(
        [&](const std::string& line) {
            const std::optional<int> column = answerIn(line, board);
            if (column && !board.isLegal(*column)) {
                const bool full = board.rules().contains({*column, 0});
                throw Forfeit(
                    "it answered " + inQuotes(line) +
                    (full ? ", a full column,"
                          : ", not one of the columns " + columnRange(board.rules()) + ','));
            }
            lastChoice_.column = column.value_or(0);
            return column.has_value();
        },
        "it ran out of time, with no answer in " + allowed_ + ',');
    asked_.reset();
    return lastChoice_.column;
} catch (const Steal&) {
    asked_.reset();
    throw;
} catch (const Forfeit& forfeit) {
    const std::string words = process_ ? process_->lastWords() : "";
    process_.reset();
    asked_.reset();
    throw Forfeit(forfeit.what() +
                  (hasAllMoves(board)
                       ? " in position " + Notation(board.rules()).moves(board.moves())
                       : " in a position that no game reaches") +
                  (words.empty() ? "; it printed nothing" : "; it last printed: " + words));
}

void OutsidePlayer::ask(const Board& board) {
    // An answer to another position, which was taken back, may still be on its way.
    if (asked_ || !canFollow(board)) process_.reset();
    milliseconds startUp{0};
    if (!process_) {
        Launch launch{
            arguments(),
            BotEnvironment{board.rules(), setup_.limits.moveTime, setup_.seed}.variables(),
            setup_.allowance.megabytes};
        launch.environment.emplace_back("PYTHONUNBUFFERED=1");  // a beginner's print() then works
        process_.emplace(std::move(launch));
        asked_.emplace();  // no position, should the greeting be interrupted
        if (!greet(board)) startUp = milliseconds(setup_.allowance.startUp);
    }
    process_->send(question(board));
    asked_ = board.grid();

    const milliseconds moveTime = setup_.limits.moveTime;
    deadline_.reset();
    if (moveTime.count() > 0) deadline_ = Clock::now() + moveTime + startUp + GRACE;
    allowed_ = std::to_string(moveTime.count()) + " ms";
    if (startUp.count() > 0) allowed_ += " and " + std::to_string(startUp.count()) + " ms to start";
}

void OutsidePlayer::exchange(std::string_view text, std::string_view reply) {
    process_->send(text);
    deadline_ = Clock::now() + milliseconds(setup_.allowance.startUp) + GRACE;
    awaitLine(
        [&](const std::string& line) { return line == reply; },
        "it ran out of time, not ready after " + std::to_string(setup_.allowance.startUp) + " ms,");
}

void OutsidePlayer::awaitLine(const std::function<bool(const std::string&)>& isIt,
                              const std::string& lateness) {
    search::Watch watch({.stop = setup_.limits.stop, .onProgress = setup_.limits.onProgress});
    try {
        while (true) {
            // What has arrived is read before the clock, since we may be the ones who were held up.
            const bool late = deadline_ && Clock::now() > *deadline_;
            const std::optional<std::string> line =
                process_->nextLine(late ? milliseconds{0} : GLANCE);
            if (line && isIt(*line)) return;
            if (!line && late) throw Forfeit(lateness);
            watch.check(0);
        }
    } catch (const search::Stopped&) {
        throw Interruption{};
    }
}

}  // namespace connect4
