#include <sstream>

#include "textui/command_line.hpp"
#include "textui/setup_menu.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

struct PlayFlags {
    std::optional<std::string> red;
    std::optional<std::string> black;
    bool resume = false;
    GameChooser chooseGame;
};

GameStart unfinishedGame(const Console& console) {
    for (const std::filesystem::path& path : storedGames(stateFolder())) {
        try {
            if (const GameRecord game = loadGame(path); !game.isOver()) return {game, path};
        } catch (const std::runtime_error& error) {
            console.err << "connect4: skipping " << error.what() << '\n';
        }
    }
    throw std::runtime_error("there is no unfinished game to resume");
}

int play(const PlayFlags& flags, const Options& options, Console console) {
    const std::optional<GameStart> chosen =
        flags.chooseGame ? flags.chooseGame(options, console) : std::nullopt;
    if (chosen && flags.resume) throw UsageError("--resume cannot be given another game to open");
    GameStart start =
        flags.resume ? unfinishedGame(console) : chosen.value_or(GameStart{{options.rules()}});

    GameRecord& game = start.record;
    for (const std::optional<std::string>& named : {flags.red, flags.black}) {
        if (!named || chosen || options.rulesGiven) continue;
        const PlayerKind* kind = Options::playerSpec(*named, game.rules).computerKind();
        if (kind != nullptr && kind->usualRules) game.rules = *kind->usualRules;
    }
    const auto players = game.players;
    if (flags.red) game.players[0] = Options::playerSpec(*flags.red, game.rules);
    if (flags.black) game.players[1] = Options::playerSpec(*flags.black, game.rules);
    if (game.players != players) start.fromPosition = true;

    // A script that sets two computers to play may leave its input open and never write to it.
    static std::stringbuf noInput;
    if (!console.inIsTerminal && !game.hasHuman() && !game.isOver() && !options.plain)
        console.in.rdbuf(&noInput);
    return withTextUI(options, console, [&](View& view, const Context& context) {
        const bool needsFriend = flags.resume && game.hasFriend();
        return needsFriend ? openStoredGame(start.stored, view, context) : Next(start);
    });
}

}  // namespace

void addPlayCommand(const Flags& program) {
    auto& own = program.storage<PlayFlags>();
    const auto run = std::bind_front(play, std::cref(own));
    const Flags flags =
        program.command("play", "Play a game without the menu", run).withUsualFlags();
    const Flag red =
        flags.text("--red", "PLAYER", own.red,
                   "human, " + listPlayerKinds() + "; also NAME=PLAYER, and PLAYER@100ms");
    const Flag black = flags.text("--black", "PLAYER", own.black, "The same (default: human)");
    flags.toggle("--resume", own.resume, "Go on with the last unfinished game")
        .excludes({red, black});
    if (const auto& declare = flags.registry().startingGameFlags) own.chooseGame = declare(flags);
    flags.players();
}

}  // namespace connect4
