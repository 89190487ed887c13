#include "textui/setup_menu.hpp"

#include <fmt/chrono.h>

#include "board/text/words.hpp"
#include "player/search/levels.hpp"
#include "textui/activities/match_report.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

namespace fs = std::filesystem;
using Activity = MenuChoice::Activity;
using Kind = PlayerSpec::Kind;

enum Entry : std::uint8_t {
    TWO_HUMANS,
    HUMAN_AND_COMPUTER,
    TWO_COMPUTERS,
    CONTINUE,
    PUZZLES,
    REVIEW,
    RULES,
    MATCH
};

constexpr int DEFAULT_DEPTH = 6;
constexpr int DEFAULT_LEVEL = 3;
constexpr std::size_t GAMES_PER_PAGE = 8;

Menu::Item describeStoredGame(const fs::path& path) {
    try {
        const SavedGame game = SavedGame::load(path, {});
        const auto nameOf = [&](int i) {
            return PlayerSpec{game.players.at(i).kind, game.players.at(i).strength}.toString();
        };
        const auto written = std::chrono::file_clock::to_sys(fs::last_write_time(path));
        const std::time_t time = std::chrono::system_clock::to_time_t(
            std::chrono::time_point_cast<std::chrono::seconds>(written));
        return {fmt::format("{:%Y-%m-%d %H:%M}  {}", fmt::localtime(time), resultOf(game.board())),
                fmt::format("{} vs {}, {} moves{}", nameOf(0), nameOf(1), game.moves.size(),
                            game.rules == Rules{} ? "" : ", " + game.rules.describe())};
    } catch (const std::runtime_error&) {
        return {printable(path.filename().string()), "cannot be read"};
    }
}

class SetupMenu {
public:
    SetupMenu(View& view, const Context& context, Preferences& preferences, const Rules& rules)
        : view_(view), context_(context), preferences_(preferences), rules_(rules) {}

    /// Nothing if the first question is to be asked again.
    std::optional<MenuChoice> ask() {
        const auto entry = static_cast<Entry>(view_.choose(firstQuestion()));
        if (entry <= TWO_COMPUTERS) preferences_.set("game", entry + 1);
        switch (entry) {
            case TWO_HUMANS: return newGame({}, {});
            case HUMAN_AND_COMPUTER: return askForGameAgainstComputer();
            case TWO_COMPUTERS: {
                const PlayerSpec red = askForComputer("How should Red play?", "red-");
                return newGame(red, askForComputer("How should Black play?", "black-"));
            }
            case CONTINUE: return askForStoredGame("Which game?", Activity::OPEN);
            case PUZZLES: return MenuChoice{Activity::PUZZLES};
            case REVIEW: return askForStoredGame("Review which game?", Activity::REVIEW);
            case MATCH: runMatch(); return std::nullopt;
            default: askForRules(); return std::nullopt;
        }
    }

private:
    Menu firstQuestion() const {
        Menu menu{"What would you like to play?",
                  {{"Human vs human"},
                   {"Human vs computer"},
                   {"Computer vs computer"},
                   {"Continue or open a game"},
                   {"Puzzles"},
                   {"Review a game"},
                   {"Other rules", "now " + rules_.describe()},
                   {"Match between two computers"}},
                  preferences_.get("game", HUMAN_AND_COMPUTER + 1, 1, TWO_COMPUTERS + 1) - 1};
        if (!context_.atTerminal) return menu;
        if (const auto unfinished = gameToResume(context_.stateFolder, [](const auto&) {})) {
            menu.items[CONTINUE].detail = "unfinished: " + describeStoredGame(*unfinished).detail;
            if (unfinished == storedGames(context_.stateFolder).front()) {
                menu.preselected = CONTINUE;
            }
        }
        return menu;
    }

    /// Returns the number that the person sees, and makes it the default for next time.
    int chooseAndRemember(const std::string& name, Menu menu, int fallback) {
        const auto count = static_cast<int>(menu.items.size());
        menu.preselected = preferences_.get(name, fallback, 1, count) - 1;
        return remember(name, view_.choose(menu) + 1);
    }

    int remember(const std::string& name, int value) {
        preferences_.set(name, value);
        return value;
    }

    MenuChoice newGame(const PlayerSpec& red, const PlayerSpec& black) const {
        return {Activity::NEW_GAME, {rules_, {red, black}, context_.limits.moveTime}};
    }

    MenuChoice askForGameAgainstComputer() {
        const PlayerSpec computer = askForComputer("How should the computer play?", "");
        const Menu first{"Who moves first?",
                         {{"You", "you play Red"}, {"The computer", "you play Black"}}};
        return chooseAndRemember("first", first, 1) == 1 ? newGame({}, computer)
                                                         : newGame(computer, {});
    }

    PlayerSpec askForComputer(const std::string& title, const std::string& prefix) {
        const Menu kinds{title,
                         {{"Random play", "any column, from a seed"},
                          {"Minimax play", "looks a set number of moves ahead"},
                          {"Perfect play", "never makes a mistake"},
                          {"By level", "ten opponents, from beginner to perfect"}}};
        switch (chooseAndRemember(prefix + "opponent", kinds, 4)) {
            case 1: return {Kind::RANDOM, 0, askForSeed()};
            case 2: return {Kind::MINIMAX, askForDepth(prefix + "depth")};
            case 3: return {Kind::PERFECT};
            default: return {Kind::LEVEL, askForLevel(prefix + "level")};
        }
    }

    std::uint64_t askForSeed() {
        const auto read = [](const std::string& answer) {
            return readInteger<std::uint64_t>(answer, 0, UINT64_MAX, "the seed");
        };
        return read(view_.ask({"Seed", std::to_string(freshSeed()), read}));
    }

    int askForDepth(const std::string& name) {
        const int most = rules_.squares();
        const int last = preferences_.get(name, DEFAULT_DEPTH, 1, most);
        return remember(name,
                        view_.askNumber("How many moves ahead should it think?", last, 1, most));
    }

    int askForLevel(const std::string& name) {
        Menu levels{"Which level?", {}};
        for (int level = Level::WEAKEST; level <= Level::PERFECT; ++level) {
            levels.items.push_back(
                {fmt::format("Level {}", level), std::string(describeLevel(level))});
        }
        return chooseAndRemember(name, levels, DEFAULT_LEVEL);
    }

    void runMatch() {
        const PlayerSpec first = askForComputer("The first player?", "red-");
        const PlayerSpec second = askForComputer("The second player?", "black-");
        MatchOptions match{view_.askNumber("How many games?", 100, 1, 100000), freshSeed(), rules_};
        match.threads = context_.limits.threads;
        std::string report;
        view_.runWork("Playing the match", context_.limits, [&](const SearchLimits& limits) {
            const auto start = std::chrono::steady_clock::now();
            match.onProgress = [&](const MatchResult& /*soFar*/) {
                if (limits.stop != nullptr && *limits.stop) throw Interrupted({Command::DONE});
                limits.onProgress({.elapsed = std::chrono::steady_clock::now() - start});
            };
            report = reportOnMatch({first, second}, context_.engineOptions, limits, match).toText();
        });
        view_.say(report);
    }

    void askForRules() {
        const int columns =
            view_.askNumber("Columns", rules_.columns(), Rules::MIN_COLUMNS, Rules::MAX_COLUMNS);
        const int rows = view_.askNumber("Rows", rules_.rows(), Rules::MIN_ROWS, Rules::MAX_ROWS);
        const int longest = std::min(Rules::MAX_TO_CONNECT, std::max(columns, rows));
        const int toConnect =
            view_.askNumber("How many in a row?", std::min(rules_.toConnect(), longest),
                            Rules::MIN_TO_CONNECT, longest);
        rules_ = Rules(columns, rows, toConnect,
                       view_.confirm("Do diagonals count?", rules_.diagonals()));
    }

    std::optional<MenuChoice> askForStoredGame(const std::string& title, Activity activity) {
        const std::vector<fs::path> games = storedGames(context_.stateFolder);
        if (games.empty()) {
            view_.say("There are no games yet. Each game you play at a terminal is kept.");
        }
        for (std::size_t first = 0; first < games.size(); first += GAMES_PER_PAGE) {
            const std::size_t count = std::min(GAMES_PER_PAGE, games.size() - first);
            Menu page{title, {}};
            for (std::size_t i = 0; i < count; ++i) {
                page.items.push_back(describeStoredGame(games[first + i]));
            }
            page.items.push_back({first + count < games.size() ? "Older games" : "Back"});
            const auto chosen = static_cast<std::size_t>(view_.choose(page));
            if (chosen == count) continue;
            try {
                const fs::path& path = games[first + chosen];
                SavedGame::load(path, {});  // so that a damaged file is reported in the menu
                return MenuChoice{.activity = activity, .stored = path};
            } catch (const std::runtime_error& error) {
                view_.say(error.what());
                break;
            }
        }
        return std::nullopt;
    }

    View& view_;
    const Context& context_;
    Preferences& preferences_;
    Rules rules_;
};

}  // namespace

MenuChoice askWhatToDo(View& view, const Context& context, Preferences& preferences, Rules rules) {
    SetupMenu menu(view, context, preferences, rules);
    while (true) {
        try {
            if (std::optional<MenuChoice> choice = menu.ask()) return *choice;
        } catch (const Interrupted& interrupted) {
            const Request& request = interrupted.request;
            if (request.command == Command::QUIT) throw;  // anything else starts the menu again
        }
    }
}

}  // namespace connect4
