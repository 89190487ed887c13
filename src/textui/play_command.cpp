#include <memory>
#include <sstream>

#include "textui/game_keeper.hpp"
#include "textui/command_line.hpp"
#include "features/formats/one_position.hpp"
#include "textui/storage/game_store.hpp"
#include "features/arena/tournament/games_file.hpp"

namespace connect4 {
namespace {

GameStart gameToPlay(const Options& options, std::optional<int> number, const Console& console) {
    GameStart start{{options.rules()}};
    if (number || isGamesFile(options.file)) {
        start.record = loadNumberedGame(options.file, number);
    } else if (!options.file.empty()) {
        start = startOf(options.file == "-" ? readOneInput(options, console)
                                            : loadOneGame(options.file, options.reading()),
                        start.record);
    } else if (!options.arguments.empty() && !options.arguments.front().empty()) {
        start = startOf(readOneInput(options, console), start.record);
    }
    GameRecord& game = start.record;
    const auto players = game.players;
    if (options.play.red) game.players[0] = Options::playerSpec(*options.play.red, game.rules);
    if (options.play.black) game.players[1] = Options::playerSpec(*options.play.black, game.rules);
    if (game.players != players) start.fromPosition = true;
    return start;
}

int resumeGame(const Options& options, const Console& console) {
    const auto stored = gameToResume(stateFolder(), [&](const std::string& damage) {
        console.err << "connect4: skipping " << damage << '\n';
    });
    if (!stored) throw std::runtime_error("there is no unfinished game to resume");
    return withTextUI(options, console,
                      [&](View&, const Context&) { return GameStart{loadGame(*stored), *stored}; });
}

}  // namespace

int playCommand(const Options& options, std::optional<int> number, const Console& console) {
    if (number && options.file.empty())
        throw UsageError("--game needs --load, with a file of games");
    if (options.play.resume) return resumeGame(options, console);
    GameStart start = gameToPlay(options, number, console);
    const GameRecord& game = start.record;
    const bool wasPiped = options.file == "-" || options.arguments == std::vector<std::string>{"-"};
    // A script that sets two computers to play may leave its input open and never write to it.
    const bool unattended = !console.inIsTerminal && !game.players[0].isHuman() &&
                            !game.players[1].isHuman() && !options.plain;
    std::istringstream noInput;
    const Console used{unattended ? noInput : console.in,
                       console.out,
                       console.err,
                       console.inIsTerminal,
                       console.outIsTerminal,
                       console.errIsTerminal,
                       console.colour};
    return withTextUI(options, wasPiped ? withKeyboard(console) : used,
                      [&](View&, const Context&) { return start; });
}

void addPlay(const Flags& program) {
    Options& options = program.options;
    const auto number = std::make_shared<std::optional<int>>();
    const auto run = [number](Options given, const Console& console) {
        if (given.play.moves) given.arguments = {*given.play.moves};
        return playCommand(given, *number, console);
    };
    const Flags play =
        program.command("play", "Play a game without the menu", run).withUsualFlags();
    const Flag red = play.text("--red", "PLAYER", options.play.red, "human, " + COMPUTER_PLAYERS);
    const Flag black =
        play.text("--black", "PLAYER", options.play.black, "The same (default: human)");
    const Flag moves = play.text("--moves", "POSITION", options.play.moves,
                                 "Start after these moves, or from this board");
    const Flag load =
        play.text("--load", "FILE", options.file, "Open a game or a board; - for standard input")
            .excludes({moves});
    play.number("--game", *number, 1, INT32_MAX,
                "Which one, in a file of games (default: the first)");
    play.toggle("--resume", options.play.resume, "Go on with the last unfinished game")
        .excludes({red, black, moves, load});
    play.boards();
    play.bots();
}

}  // namespace connect4
