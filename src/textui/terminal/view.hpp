#pragma once

#include <functional>
#include <memory>
#include <string>

#include "player/human_player.hpp"
#include "textui/terminal/console.hpp"
#include "textui/terminal/menu.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// Work that a view serves on its own thread whenever it waits, such as a network connection.
class BackgroundTask {
public:
    virtual ~BackgroundTask() = default;

    virtual PollSet pollSet() const = 0;

    /// Does what is due, without waiting.
    virtual void serve() = 0;

    /// Whether anything has happened that the person should see. True once for each such time.
    virtual bool takeNews() = 0;

    /// A script cannot see whose turn it is. So the plain view holds back a piped line, or the end
    /// of the input (no line), for as long as this returns true. The line is in lower case.
    virtual bool isTooEarly(const std::optional<std::string>& line) const = 0;
};

/// Draws and reads input, and decides nothing. Whatever waits may throw Interrupted instead of
/// returning: QUIT when the input ends, CLOSE when a question is cancelled.
class View : public MoveSource {
public:
    using Work = std::function<void(const SearchLimits&)>;

    virtual void show(const Scene& scene) = 0;

    /// A remark that stays in sight until the person next acts.
    virtual void say(const std::string& text) = 0;

    /// Lines that must still be there when the program has ended.
    virtual void record(const std::string& text) = 0;

    /// Hands over text that the person wants to use elsewhere.
    virtual void copy(const std::string& text) { say(text); }

    /// Waits for one of the actions of the scene.
    virtual Request awaitRequest() = 0;

    /// Returns an index, or Menu::SUGGESTION.
    virtual int choose(const Menu& menu) = 0;

    /// Returns an answer that has passed the question's check.
    virtual std::string ask(const Question& question) = 0;

    /// Asks for yes or no. Enter gives `fallback`.
    virtual bool confirm(const std::string& prompt, bool fallback) = 0;

    /// Runs slow work, perhaps on another thread, and shows its progress. The work gets `limits`
    /// with the view's own stop flag and callback, and must not use the view.
    virtual void runWork(const std::string& label, SearchLimits limits, const Work& work) = 0;

    /// runWork(), for work that has a result.
    template <class Search>
    auto resultOf(const std::string& label, const SearchLimits& limits, Search search) {
        std::optional<decltype(search(limits))> result;
        runWork(label, limits, [&](const SearchLimits& own) { result = search(own); });
        return std::move(result).value();
    }

    /// Every request but a drop leaves the turn.
    int askColumn(const Board& board) final;

    int askNumber(const std::string& prompt, int fallback, int least, int most);

    /// From now on every wait also serves this task, or none if it is null.
    void setBackgroundTask(BackgroundTask* task) { background = task; }

protected:
    BackgroundTask* background = nullptr;
};

/// One line after another, for pipes and screen readers.
std::unique_ptr<View> openPlainView(const Console& console);

/// The full screen, or null if the terminal cannot show one. Destroying it restores the terminal
/// and, if a signal asked the program to end, ends it by that signal.
std::unique_ptr<View> openScreenView(const Console& console, bool animation);

}  // namespace connect4
