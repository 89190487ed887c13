// What every screen with a board shares: its actions, its loop, and where the person goes next.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

class GameExtension;

/// A game for TextUI to play.
struct GameStart {
    GameRecord record{};
    /// The file of the state folder that it goes on in, if it has one.
    std::filesystem::path stored{};
    /// Sentences to show as it opens, such as how it was read.
    std::vector<std::string> notes{};
    /// Whether its moves so far are a position to start from, and so are nobody's choice.
    bool fromPosition = false;
    /// Applies to this game alone, after the extensions that every game has.
    std::shared_ptr<GameExtension> extension{};
};

/// Where the person goes when a screen closes: into a game, or else where `action` says, which is
/// CLOSE, MAIN_MENU or QUIT.
struct Next {
    Next(const Request& request = {actions::MAIN_MENU}) : action(request.action) {}
    Next(const Action& wayOut) : action(wayOut) {}
    Next(GameStart start) : game(std::move(start)) {}

    Action action = actions::CLOSE;
    std::optional<GameStart> game;

    /// Whether the person only returns to the screen before.
    bool goesBack() const { return !game && action == actions::CLOSE; }
};

/// The actions that a screen offers at one moment, each with the code that carries it out.
class Bindings {
public:
    using Handler = std::function<void(const Request&)>;

    /// An action that is already there keeps its place, and gets the new wording and handler.
    void add(const Action& action, Handler handler);
    void add(const Action& action, const std::function<void()>& handler);

    /// Empty if the action is not on offer.
    Handler handlerOf(const Action& action) const;
    const std::vector<Action>& actions() const { return actions_; }

private:
    std::vector<Action> actions_;
    std::map<std::string_view, Handler> handlers_;
};

/// A screen with a board that is not a game, such as a review or a puzzle.
class Activity {
public:
    Activity(View& where, const Context& settings) : view(where), context(settings) {}
    virtual ~Activity() = default;

    /// Shows the screen and obeys the person until they leave it. If a handler throws OutOfTime,
    /// they are told so and the screen stays.
    Next run();

protected:
    /// run() fills in the actions of its controls.
    virtual Scene scene() = 0;

    /// CLOSE and QUIT are added after these, unless they are among them.
    virtual void addActions(Bindings& bindings) = 0;

    /// Closes the screen once the handler that calls this has returned.
    void finish(Next next) { next_ = std::move(next); }

    /// Closes this screen too, unless the person only came back from one that it opened.
    void follow(Next next);

    /// Shows the screen as it is now, for a handler that goes on to do slow work.
    void show();

    /// Runs a search where the view can show it and cut it short, and returns its result.
    template <class Search>
    auto work(const std::string& label, Search search) {
        return view.resultOf(label, context.limits, std::move(search));
    }

    View& view;
    const Context& context;

private:
    Bindings currentBindings();

    std::optional<Next> next_;
};

}  // namespace connect4
