// Starting a game from a position or a file: the flags of `play`, and `load` and a paste in a game.
#include <fcntl.h>
#include <unistd.h>

#include "features/formats/input.hpp"
#include "textui/game_session.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {
namespace {

constexpr Action LOAD{
    "load", 0, "load", "open a game or a board from a file", Action::Place::GAME_MENU, "FILE"};

/// A position is played on by the players of the game that it replaces.
void replaceGame(GameSession& session, GameStart start) {
    if (start.fromPosition) {
        start.record.players = session.game().record().players;
        start.record.moveTime = session.game().record().moveTime;
    }
    session.follow(start);
}

ReadingOptions optionsOf(GameSession& session) {
    return {.rules = session.game().record().rules,
            .zeroBased = session.context().zeroBased,
            .registry = session.context().registry};
}

void loadIntoGame(GameSession& session, const Request& request) {
    View& view = session.view();
    const std::filesystem::path path =
        typedPath(request.text.empty() ? view.ask({.prompt = "File to load", .freeText = true})
                                       : request.text);
    GameStart start;
    try {
        const Games games = loadGames(path, optionsOf(session));
        const int first = games.begin()->first;
        const int last = games.rbegin()->first;
        start = chooseGame(
            games, first == last ? first : view.askNumber("Which game", first, first, last));
    } catch (const std::runtime_error& error) {
        view.say(fmt::format("Not loaded: {}", error.what()));
        return;
    }
    view.say("Loaded " + shown(path));
    replaceGame(session, start);
}

void pasteIntoGame(GameSession& session, const Request& request) {
    View& view = session.view();
    GameStart start;
    try {
        start = gameOf(readText(request.text, optionsOf(session)));
    } catch (const BadInput& error) {
        view.say(fmt::format("Pasted text is ignored unless it is a position: {}", error.what()));
        return;
    }
    const GameRecord& game = session.game().record();
    const bool inProgress = session.context().atTerminal && !game.moves.empty() && !game.isOver();
    if (!inProgress || view.confirm("Leave this game for the position that you pasted?", true))
        replaceGame(session, start);
}

class GameLoader : public GameExtension {
public:
    void addActions(GameSession& session, Bindings& bindings) override {
        if (session.game().record().hasFriend()) return;
        bindings.add(LOAD, [&](const Request& request) { loadIntoGame(session, request); });
        bindings.add(actions::PASTE,
                     [&](const Request& request) { pasteIntoGame(session, request); });
    }
};

struct StartingFlags {
    InputFlags input;
    std::optional<std::string> moves;
    std::optional<int> game;
};

std::optional<GameStart> chooseStart(const StartingFlags& flags, const Options& options,
                                     Console& console) {
    InputFlags input = flags.input;
    if (flags.moves && !flags.moves->empty()) input.arguments = {*flags.moves};
    if (!input.namesSource()) {
        if (flags.game) throw UsageError("--game needs --load, with a file of games");
        if (!input.toMove.empty() || input.firstRow || input.format)
            throw UsageError("--to-move, --first-row and --format need --moves or --load");
        return std::nullopt;
    }
    GameStart game = chooseGame(readGames(input, options, console), flags.game);
    // Once a pipe has been read, the game is played at the keyboard.
    if ((input.file == "-" || flags.moves == "-") && !console.inIsTerminal &&
        console.outIsTerminal) {
        const FileHandle keyboard(open("/dev/tty", O_RDONLY));
        console.inIsTerminal = keyboard.isOpen() && dup2(keyboard.descriptor(), STDIN_FILENO) >= 0;
    }
    return game;
}

GameChooser declareStartingFlags(const Flags& play) {
    auto& flags = play.storage<StartingFlags>();
    const Flag moves = play.text("--moves", "POSITION", flags.moves,
                                 "Start after these moves, or from this board");
    play.text("--load", "FILE", flags.input.file, "Open a game or a board; - for standard input")
        .excludes({moves});
    play.number("--game", flags.game, 1, INT32_MAX,
                "Which one, in a file of games (default: the first)");
    flags.input.declareHowToRead(play);
    return std::bind_front(chooseStart, std::cref(flags));
}

}  // namespace

void addFormats(Registry& registry) {
    registry.startingGameFlags = declareStartingFlags;
    registry.gameExtensions.emplace_back([] { return std::make_unique<GameLoader>(); });
}

}  // namespace connect4
