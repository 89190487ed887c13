#include "textui/terminal/screen/screen_view.hpp"

#include <algorithm>
#include <utility>

#include "textui/text.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/screen/animation.hpp"
#include "textui/terminal/screen/keys.hpp"
#include "textui/terminal/screen/terminal.hpp"
#include "textui/terminal/screen/worker.hpp"

namespace connect4::screen {
namespace {

using namespace std::chrono_literals;
using Clock = Animation::Clock;
using Timeout = std::optional<std::chrono::milliseconds>;

constexpr auto FRAME = 16ms;
/// Work that ends this soon is never seen, and keys typed meanwhile are meant for what follows.
constexpr auto BLINK = 25ms;
constexpr auto TIME_PER_WATCHED_MOVE = 500ms;
constexpr std::size_t LONGEST_ANSWER = 4096;
constexpr char32_t NO_KEY = 0;

bool isOneMoveOn(const Board& before, const Board& after) {
    std::vector<int> moves = after.moves();
    if (moves.empty() || before.rules() != after.rules()) return false;
    moves.pop_back();
    return moves == before.moves() && after.discCount() == before.discCount() + 1;
}

void typeInto(std::string& typed, char32_t key) {
    const bool isControl = key < ' ' || (key >= BACKSPACE && key < 0xA0);
    const bool isStray = key >= STRAY_BYTE && key <= STRAY_BYTE + 0xFF;
    if (!isControl && !isStray && key < LEFT && typed.size() < LONGEST_ANSWER) {
        appendCharacter(typed, key);
    }
}

void pasteInto(std::string& typed, std::string_view text) {
    for (text = trimmed(text, "\n"); !text.empty();) {
        const char32_t character = takeCharacter(text);
        typeInto(typed, character == '\n' || character == '\t' ? U' ' : character);
    }
}

void eraseLastCharacter(std::string& typed) {
    std::size_t lastLength = 0;
    for (std::string_view rest = typed; !rest.empty(); takeCharacter(rest))
        lastLength = rest.size();
    typed.resize(typed.size() - lastLength);
}

class ScreenView final : public View {
public:
    ScreenView(std::unique_ptr<Terminal> terminal, const Console& console, bool animation)
        : terminal_(std::move(terminal)), console_(console) {
        state_.animation = animation;
    }

    ~ScreenView() override {
        terminal_.reset();
        console_.out << copied_ << recorded_ << std::flush;
        if (Signals::endSignal() != 0) std::raise(Signals::endSignal());
    }

    void show(const Scene& scene) override {
        const Board& board = scene.board;
        const bool sameRules = state_.scene && state_.scene->board.rules() == board.rules();
        if (!sameRules) state_.cursor = board.rules().columns() / 2;
        if (!sameRules || !isSamePosition(state_.scene->board, board)) {
            state_.analysis.clear();
            analysed_ = false;
            aimed_ = false;
            const std::optional<Square> move = board.lastMove();
            if (state_.animation && sameRules && move && isOneMoveOn(state_.scene->board, board)) {
                animation_.drop(*move, board.rules().rows(), Clock::now());
            } else {
                animation_.finish();
            }
        }
        if (!state_.scene || state_.scene->marked.words != scene.marked.words) state_.page = 0;
        state_.menu.reset();
        state_.scene = scene;
    }

    void say(const std::string& text) override { state_.notes.push_back(text); }
    void record(const std::string& text) override { recorded_ = text + '\n'; }

    /// Not every terminal lets a program reach the clipboard, so the text is also left behind.
    void copy(const std::string& text) override {
        Terminal::copyToClipboard(text);
        copied_ = text + '\n';
        say(text);
        say("Copied, if this terminal allows it, and printed when you quit.");
    }

    void refuseColumn(const Board& board, int column) override {
        if (state_.scene) say(sentence(state_.scene->notation.whyIllegal(board, column)));
    }

    Request awaitRequest() override {
        Mailbox<Analysis> analysis;
        analysis.set(state_.analysis);
        std::optional<Worker> analyst;
        if (state_.scene && state_.scene->analyser && !analysed_) {
            const auto publish = [&](const Analysis& soFar) {
                analysis.set(soFar);
                Signals::wake();
            };
            const auto analyse = [publish,
                                  analyser = state_.scene->analyser](const SearchLimits& limits) {
                publish(analyser(limits, publish));
            };
            analyst.emplace(SearchLimits{}, analyse, Signals::wake);
        }
        Mailbox<std::optional<Annotation>> marks;
        std::optional<Worker> coach;
        if (state_.scene && state_.scene->improver) {
            const auto improve = [&marks,
                                  improver = state_.scene->improver](const SearchLimits& limits) {
                improver(limits, [&](const Annotation& better) {
                    marks.set(better);
                    Signals::wake();
                });
            };
            coach.emplace(SearchLimits{}, improve, Signals::wake);
        }
        while (true) {
            if (const auto better = marks.get(); better && state_.scene)
                state_.scene->marked = *better;
            if (analyst) analysed_ = analyst->finished();
            state_.analysis = analysis.get();
            if (state_.scene && state_.scene->company && takeNews()) return {Command::NEWS};
            if (const std::optional<Request> request = respondTo(nextKey())) {
                if (request->command == Command::DROP) state_.cursor = request->column;
                state_.notes.clear();
                state_.page = 0;
                return *request;
            }
        }
    }

    int choose(const Menu& menu) override {
        state_.scene.reset();
        state_.menu = menu;
        state_.cursor = menu.preselected;
        animation_.finish();
        const std::vector<int> order = listedOrder(menu);
        const auto count = static_cast<int>(order.size());
        TypedNumber typed;
        for (char32_t key = NO_KEY; key != ENTER;) {
            if (menu.untilNews && takeNews()) throw Interrupted({Command::NEWS});
            key = nextKey();
            if (key == NO_KEY) continue;
            typed = typed.after(key, menu);
            if (typed.number > 0) state_.cursor = typed.number - 1;
            if (typed.isComplete) break;
            if (key == 'q') throw Interrupted({Command::QUIT});
            if (key == ESCAPE) throw Interrupted({Command::DONE});
            const auto line = std::ranges::find(order, state_.cursor) - order.begin();
            if (key == UP) state_.cursor = order.at((line + count - 1) % count);
            if (key == DOWN) state_.cursor = order.at((line + 1) % count);
            for (const int i : order) {
                if (key != keyOfItem(menu, i)) continue;
                state_.cursor = i;
                key = ENTER;
            }
        }
        state_.notes.clear();
        state_.menu.reset();
        return state_.cursor;
    }

    std::string ask(const Question& question) override {
        Dialog& dialog = state_.dialog.emplace(Dialog{question});
        while (true) {
            const char32_t key = nextKey();
            if (key == BACKSPACE) eraseLastCharacter(dialog.typed);
            typeInto(dialog.typed, key);

            std::string answer(dialog.typed.empty() ? question.fallback : trimmed(dialog.typed));
            if (key == ESCAPE || (key == ENTER && accepts(dialog, answer))) {
                state_.dialog.reset();
                if (key == ESCAPE) throw Interrupted({Command::DONE});
                return answer;
            }
            if (key == ENTER) dialog.typed.clear();
        }
    }

    void runWork(const std::string& label, SearchLimits limits, const Work& work) override {
        const Clock::time_point start = Clock::now();
        const bool paced = state_.animation && state_.scene && state_.scene->watched;
        Clock::time_point earliestEnd = paced ? start + TIME_PER_WATCHED_MOVE : start;
        Worker worker(std::move(limits), work, Signals::wake);
        while (!worker.finished() || Clock::now() < earliestEnd) {
            const bool seen = Clock::now() - start >= BLINK;
            SearchProgress progress = worker.progress();
            progress.elapsed = Clock::now() - start;
            if (seen && !worker.finished()) state_.work = label + ": " + describeProgress(progress);
            const char32_t key = nextKey(seen ? 100ms : BLINK, seen || paced);
            state_.work.clear();
            if (key == MOVE_NOW_KEY) {
                worker.hurry();
                earliestEnd = start;
            }
            const std::optional<Request> request = respondTo(key);
            if (request && request->command != Command::DROP) {
                state_.notes.clear();
                throw Interrupted(*request);
            }
        }
    }

private:
    static bool accepts(Dialog& dialog, const std::string& answer) {
        try {
            if (dialog.question.check) dialog.question.check(answer);
            return !answer.empty();
        } catch (const BadInput& error) {
            dialog.complaint = sentence(error.what());
            return false;
        }
    }

    /// Draws the screen and waits. Returns NO_KEY if anything but a key ended the wait.
    char32_t nextKey(Timeout timeout = {}, bool readKeys = true) {
        state_.falling = animation_.frameAt(Clock::now());
        const Canvas canvas = layOut(state_, Terminal::size(), terminal_->look());
        terminal_->draw(canvas);
        PollSet wakers = backgroundWakers();
        if (timeout) wakers.within(*timeout);
        if (!state_.falling.empty()) wakers.within(FRAME);
        const Event event = Terminal::wait(std::move(wakers), readKeys);
        if (event.kind == Event::Kind::CLOSED) throw Interrupted({Command::QUIT});
        if (event.kind == Event::Kind::NOTHING) {
            serveBackground();  // never along with a key, which was meant for the scene as drawn
            return NO_KEY;
        }
        if (!fitsWindow(state_, canvas.size(), terminal_->look())) {
            if (event.key == 'q' || event.key == 'Q') throw Interrupted({Command::QUIT});
            return NO_KEY;
        }
        animation_.finish();
        if (event.kind == Event::Kind::PASTE) takePaste(event.text);
        if (std::exchange(state_.help, false) || event.kind == Event::Kind::PASTE) return NO_KEY;
        return event.kind == Event::Kind::CLICK ? canvas.keyAt(event.point).value_or(NO_KEY)
                                                : event.key;
    }

    /// Pasted text is never commands.
    void takePaste(const std::string& text) {
        const std::string note = "Pasted text is ignored here.";
        if (state_.dialog) {
            pasteInto(state_.dialog->typed, text);
        } else if (state_.scene && state_.scene->offers(Command::PASTE)) {
            pasted_ = text;
        } else if (std::ranges::count(state_.notes, note) == 0) {
            say(note);
        }
    }

    /// Acts on the keys that concern only the view, and turns the others into requests.
    std::optional<Request> respondTo(char32_t key) {
        if (pasted_) return Request{Command::PASTE, 0, *std::exchange(pasted_, std::nullopt)};
        if (!state_.scene && key == ESCAPE) return Request{Command::DONE};
        if (!state_.scene) return key == 'q' ? std::optional(Request{Command::QUIT}) : std::nullopt;
        if (key == LEFT || key == RIGHT) aimed_ = true;
        if (key == ENTER && !aimed_ && needsAim(*state_.scene)) {
            state_.notes = {"Press a column's number, or Left or Right and then Enter."};
            return std::nullopt;
        }
        if (std::optional<Request> request = requestFor(key, *state_.scene, state_.cursor)) {
            return request;
        }
        const int columns = state_.scene->board.rules().columns();
        if (key == LEFT) state_.cursor = std::max(state_.cursor - 1, 0);
        if (key == RIGHT) state_.cursor = std::min(state_.cursor + 1, columns - 1);
        if (key == NEXT_PAGE_KEY) ++state_.page;
        if (key == HELP_KEY) state_.help = true;
        if (key == ANIMATION_KEY) {
            state_.animation = !state_.animation;
            state_.notes = {state_.animation ? "The animation is on." : "The animation is off."};
        }
        return std::nullopt;
    }

    std::unique_ptr<Terminal> terminal_;
    const Console& console_;
    ScreenState state_;
    Animation animation_;
    /// Whether state_.analysis is complete.
    bool analysed_ = false;
    /// Whether an arrow has been pressed in this position.
    bool aimed_ = false;
    std::string recorded_;
    std::string copied_;
    std::optional<std::string> pasted_;
};

}  // namespace
}  // namespace connect4::screen

namespace connect4 {

std::unique_ptr<View> openScreenView(const Console& console, bool animation) {
    std::unique_ptr<screen::Terminal> terminal = screen::Terminal::open();
    if (!terminal) return nullptr;
    return std::make_unique<screen::ScreenView>(std::move(terminal), console, animation);
}

}  // namespace connect4
