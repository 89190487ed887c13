#include <optional>
#include <sstream>
#include <string>

#include "features/arena/tournament/games_file.hpp"
#include "features/arena/tournament/roster.hpp"
#include "fuzz/readers.hpp"

using namespace connect4;
using namespace connect4::arena;

namespace {

std::string gamesRewritten(const std::string& bytes) {
    std::istringstream in(bytes);
    LineReader lines(in);
    GamesParser parser;
    std::string games;
    while (const std::optional<TextLine> line = lines.next()) {
        const std::optional<ScheduledGame> game = parser.take(*line);
        if (!game) continue;
        promise(game->record.isOver() && game->record.given <= game->record.moves.size(),
                "a whole game");
        promiseSafeToShow(game->record.forfeit + game->output);
        games += lineOfGame(*game);
    }
    for (const StoredPlayer& player : parser.header().players) {
        promise(player.spec.needsConsent == player.spec.isOutside(), "no command runs unasked");
        promiseSafeToShow(player.spec.toString());
    }
    return textOfSettings(parser.header()) + textOfChanges({}, parser.header()) + games;
}

/// The players of a roster must come back from the file of their games, or it could not resume.
std::string rosterAsHeader(const std::string& bytes) {
    std::istringstream in(bytes);
    const Roster roster = readRoster(in, {});
    GamesHeader header;
    for (const Roster::Row& row : roster.rows) {
        promise(row.cells.size() == roster.columns.size(), "a cell for each column");
        if (row.player) header.players.push_back({*row.player});
    }
    return textOfSettings(header) + textOfChanges({}, header);
}

void checkAsGames(const std::string& bytes, std::string (*rewrite)(const std::string&)) {
    std::string written;
    try {
        written = rewrite(bytes);
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    promise(gamesRewritten(written) == written, "a round trip");
}

const AddReaderChecks ARENA_CHECKS(ReaderChecks{
    {"games", [](const std::string& bytes) { checkAsGames(bytes, gamesRewritten); }},
    {"roster", [](const std::string& bytes) { checkAsGames(bytes, rosterAsHeader); }}});

}  // namespace
