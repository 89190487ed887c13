#include <optional>
#include <sstream>
#include <string>

#include "features/arena/tournament/games_file.hpp"
#include "fuzz/readers.hpp"

using namespace connect4;
using namespace connect4::arena;

namespace {

std::string gamesRewritten(const std::string& bytes) {
    std::istringstream in(bytes);
    LineReader lines(in);
    std::vector<TextLine> all;
    while (const std::optional<TextLine> line = lines.next()) all.push_back(*line);
    GamesFile file = parseGamesFile(all);
    file.version = 2;
    for (const StoredPlayer& player : file.players) {
        promise(player.spec.needsConsent == player.spec.isOutside(), "no command runs unasked");
        promiseSafeToShow(player.spec.toString());
    }
    std::string text = textOfSettings(file) + textOfPlayers(file);
    for (const auto& [number, game] : file.games) {
        promise(game.record.isOver() && game.record.given <= game.record.moves.size(),
                "a whole game");
        promiseSafeToShow(game.record.forfeit);
        text += lineOfGame(game);
    }
    return text;
}

/// The players of a roster must come back from the file of their games, or it could not resume.
std::string rosterAsHeader(const std::string& bytes) {
    std::istringstream in(bytes);
    const Entrants roster = readRoster(in, {});
    GamesFile file;
    for (const Entrant& row : roster.all) {
        promise(row.cells.size() == roster.columns.size(), "a cell for each column");
        if (row.canPlay()) file.players.push_back({row.player});
    }
    return textOfSettings(file) + textOfPlayers(file);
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
