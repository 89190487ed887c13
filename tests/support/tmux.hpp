#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/text.hpp"

/// A shell in a tmux server of its own. Tests wait for what the screen shows, never for a time.
class Tmux : public Sandbox {
public:
    Tmux() {
        const Output started = tmux(
            "-u -f /dev/null new-session -d -x 80 -y 24 "
            "\"env -u NO_COLOR LC_ALL=C.UTF-8 TERM=tmux-256color HISTFILE=/dev/null PS1='ready> ' "
            "bash --norc --noprofile\"");
        REQUIRE(started.status == 0);
        waitFor("ready>");
    }
    ~Tmux() { tmux("kill-server"); }

    Output tmux(const std::string& command) const {
        return shell("tmux -S '" + (path / "socket").string() + "' " + command);
    }

    /// Keys as tmux names them, with spaces between.
    void press(const std::string& keys) const { tmux("send-keys " + keys); }
    void type(const std::string& text) const { tmux("send-keys -l '" + text + "'"); }

    void enter(const std::string& command) const {
        type(command);
        press("Enter");
    }

    /// With the marks around it, if the program has asked for them.
    void paste(const std::string& text) const {
        write("pasted.txt", text);
        tmux("load-buffer pasted.txt \\; paste-buffer -p");
    }

    void resize(int width, int height) const {
        tmux("resize-window -x " + std::to_string(width) + " -y " + std::to_string(height));
    }

    std::string screen() const { return tmux("capture-pane -p").out; }
    std::string property(const std::string& format) const {
        return tmux("display-message -p '" + format + "'").out;
    }

    /// Signals the program that the shell is running.
    void kill(const std::string& signal) const {
        shell("pkill -" + signal + " -P " + property("#{pane_pid}"));
    }

    void waitUntil(const std::string& what, const std::function<bool()>& holds) const {
        const auto giveUp = std::chrono::steady_clock::now() + std::chrono::seconds(60);
        while (!holds()) {
            if (std::chrono::steady_clock::now() > giveUp) {
                FAIL("never saw " << what << " in\n" << screen());
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        SUCCEED();
    }

    void waitFor(const std::string& text) const {
        waitUntil(text, [&] { return countOf(screen(), text) > 0; });
    }

    /// Waits for the text, and clicks on the place where it first stands.
    void click(const std::string& text) const {
        std::string shown;
        waitUntil(text, [&] { return countOf(shown = screen(), text) > 0; });
        const std::string before = shown.substr(0, shown.find(text));
        const int x = connect4::widthOf(before.substr(before.rfind('\n') + 1)) + 1;
        const std::string place =
            std::to_string(x) + ';' + std::to_string(countOf(before, "\n") + 1);
        type("\x1b[<0;" + place + "M\x1b[<0;" + place + 'm');
    }

    void chooseInGameMenu(const std::string& label) const {
        press("Escape");
        click("  " + label + "  ");
    }
};
