// Starting a game from a position or a file: the flags of `play`, and `load` and a paste in a game.
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "features/formats/input.hpp"
#include "textui/game_session.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {
namespace {

constexpr Action LOAD{
    "load", 0, "load", "open a game or a board from a file", Action::Place::GAME_MENU, "FILE"};

class GameLoader : public GameExtension {
public:
    void addActions(GameSession& session, Bindings& bindings) override {
        if (session.game().record().hasFriend()) return;
        bindings.add(LOAD, [&session](const Request& request) { load(session, request.text); });
        bindings.add(actions::PASTE,
                     [&session](const Request& request) { paste(session, request.text); });
    }

private:
    static void load(GameSession& session, std::string file) {
        View& view = session.view();
        if (file.empty()) file = view.ask({.prompt = "File to load", .freeText = true});
        const GameRecord& current = session.game().record();
        const std::filesystem::path path = typedPath(file);
        std::vector<InputGame> games;
        try {
            games = loadGames(path, readingOptions(session.context(), current.rules),
                              session.context().registry);
        } catch (const std::runtime_error& error) {
            view.say("Not loaded: " + describeErrorInGame(error));
            return;
        }
        const int first = games.front().number;
        const int number = games.size() == 1
                               ? first
                               : view.askNumber("Which game", first, first, games.back().number);
        if (std::ranges::count(games, number, &InputGame::number) == 0) {
            view.say("Not loaded: the file has no game of that number.");
            return;
        }
        view.say("Loaded " + shown(path));
        session.follow(startOf(chooseGame(games, number), current));
    }

    static void paste(GameSession& session, const std::string& text) {
        View& view = session.view();
        const GameRecord& current = session.game().record();
        GameStart start;
        try {
            const ReadingOptions options = readingOptions(session.context(), current.rules);
            start = startOf(gameOf(readText(text, options)), current);
        } catch (const BadInput& error) {
            view.say("Pasted text is ignored unless it is a position: " +
                     describeErrorInGame(error));
            return;
        }
        const bool inProgress =
            session.context().atTerminal && !current.moves.empty() && !current.isOver();
        if (!inProgress || view.confirm("Leave this game for the position that you pasted?", true))
            session.follow(start);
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
        if (input.toMove || input.firstRow || input.format)
            throw UsageError("--to-move, --first-row and --format need --moves or --load");
        return std::nullopt;
    }
    const InputGame game = chooseGame(readGames(input, options, console), flags.game);
    if (input.file == "-" || flags.moves == "-")
        console.inIsTerminal = withKeyboard(console).inIsTerminal;
    return startOf(game);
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
    return [&flags](const Options& options, Console& console) {
        return chooseStart(flags, options, console);
    };
}

}  // namespace

void addFormats(Registry& registry) {
    registry.startingGameFlags = declareStartingFlags;
    registry.gameExtensions.emplace_back([] { return std::make_unique<GameLoader>(); });
}

}  // namespace connect4
