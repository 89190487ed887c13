#include "features/arena/tournament/games_journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {
namespace {

void requireSameHeader(const std::string& stored, const std::string& wanted) {
    if (stored == wanted) return;
    const std::vector<std::string_view> theirs = split(stored, "\n");
    const std::vector<std::string_view> ours = split(wanted, "\n");
    auto [their, our] = std::ranges::mismatch(theirs, ours);
    // The openings follow from the rest, so any other difference says more.
    if (their != theirs.end() && our != ours.end() && our->starts_with("openings")) {
        const auto later = std::mismatch(their + 1, theirs.end(), our + 1, ours.end());
        if (later.second != ours.end()) std::tie(their, our) = later;
    }
    const auto quoted = [](auto line, const std::vector<std::string_view>& lines) {
        constexpr std::size_t MAX_QUOTED = 120;
        return line == lines.end() ? "nothing" : '"' + printable(*line, MAX_QUOTED) + '"';
    };
    throw BadInput(
        fmt::format("these are the games of another command: it has {} where this has {}",
                    quoted(their, theirs), quoted(our, ours)));
}

bool fitsSchedule(const ScheduledGame& game, const Schedule& schedule) {
    if (game.number >= schedule.games()) return false;
    Fixture fixture = schedule.fixture(game.number);
    if (game.stolen) std::swap(fixture.players[0], fixture.players[1]);
    return game.players == fixture.players && game.record.given == fixture.opening.size() &&
           std::equal(fixture.opening.begin(), fixture.opening.end(), game.record.moves.begin());
}

}  // namespace

GamesJournal::GamesJournal(const std::filesystem::path& path, const GamesHeader& header,
                           const Schedule& schedule, const GameSink& onGame)
    : journal_(path, textOfHeader(header), "match or tournament"), played_(schedule.games()) {
    GamesParser parser;
    bool compared = false;
    const auto compareOnce = [&] {
        if (std::exchange(compared, true)) return;
        requireSameHeader(textOfHeader(parser.header()), textOfHeader(header));
    };
    const auto take = [&](const TextLine& line) {
        const std::optional<ScheduledGame> game = parser.take(line);
        if (!game) return;
        compareOnce();
        if (!fitsSchedule(*game, schedule)) {
            throw line.error(fmt::format("this is not game {} of the schedule", game->number + 1));
        }
        if (played_[game->number]) {
            throw line.error(fmt::format("game {} is given twice", game->number + 1));
        }
        played_[game->number] = true;
        onGame(*game);
    };
    try {
        journal_.resume(take, compareOnce);
    } catch (const BadInput& error) {
        throw BadInput(std::string(error.what()) +
                       ". The file was left as it is; save under another name");
    }
}

}  // namespace connect4
