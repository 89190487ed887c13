#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "features/coach/review/review.hpp"
#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

class RemoteSession;

struct GameStart {
    GameRecord record{};
    /// The file of the state folder that it goes on in, if it has one.
    std::filesystem::path stored{};
    /// The move that the person has come back from a review to improve on.
    std::optional<ReviewedMove> retrying{};
    /// How it was read, to be said as it opens.
    std::vector<std::string> notes{};
    /// Whether its moves so far were not played between its players.
    bool fromPosition = false;
    /// Set if one of its players is at another terminal.
    std::shared_ptr<RemoteSession> remote{};
};

/// What follows an activity: a game, or else the command that ended it.
struct Next {
    Next(const Request& request = {Command::MENU}) : command(request.command) {}
    Next(GameStart start) : game(std::move(start)) {}

    Command command = Command::DONE;
    std::optional<GameStart> game;

    /// Whether the person only returns to where the activity was opened.
    bool goesBack() const { return !game && command == Command::DONE; }
};

/// Anything but a game that a person does at the board: a scene, and commands that change it.
class Activity {
public:
    Activity(View& where, const Context& settings) : view(where), context(settings) {}
    virtual ~Activity() = default;

    /// Until the person leaves. A request that is no longer on offer when it arrives is ignored.
    Next run();

protected:
    virtual std::vector<Command> commands() const = 0;
    virtual void show() = 0;

    /// Returns what follows, if the request ends the activity.
    virtual std::optional<Next> obey(const Request& request) = 0;

    /// Runs a search where the view can show it and cut it short, and returns its result.
    template <class Search>
    auto work(const std::string& label, Search search) {
        return view.resultOf(label, context.limits, search);
    }

    View& view;
    const Context& context;
};

}  // namespace connect4
