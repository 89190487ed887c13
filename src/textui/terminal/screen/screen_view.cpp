// The full screen: it keeps the state that is drawn, and turns keys into requests.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <future>
#include <mutex>
#include <system_error>
#include <utility>

#include "player/support/parallel.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/screen/layout.hpp"
#include "textui/terminal/screen/terminal.hpp"
#include "textui/terminal/view.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Timeout = std::optional<std::chrono::milliseconds>;

constexpr auto FRAME = 16ms;
/// How often the progress of slow work is shown.
constexpr auto PROGRESS_INTERVAL = 100ms;
/// Work that ends this soon shows no progress, and keys typed meanwhile are left for what follows.
constexpr auto BLINK = 25ms;
constexpr auto TIME_PER_WATCHED_MOVE = 500ms;
constexpr std::size_t LONGEST_ANSWER = 4096;

bool isOneMoveOn(const Board& before, const Board& after) {
    std::vector<int> moves = after.moves();
    if (moves.empty() || before.rules() != after.rules()) return false;
    moves.pop_back();
    return moves == before.moves() && after.discCount() == before.discCount() + 1;
}

void typeInto(std::string& typed, char32_t key) {
    const bool isControl = key < ' ' || (key >= BACKSPACE && key < 0xA0);
    if (!isControl && key != REPLACEMENT_CHARACTER && key < LEFT && typed.size() < LONGEST_ANSWER) {
        appendCharacter(typed, key);
    }
}

void pasteInto(std::string& typed, std::string_view text) {
    for (text = trimmed(text, "\n"); !text.empty();) {
        const char32_t character = takeCharacter(text);
        typeInto(typed, character == '\n' || character == '\t' ? U' ' : character);
    }
}

/// Its accents go with it.
void eraseLastCharacter(std::string& typed) {
    std::size_t lastLength = typed.size();
    for (std::string_view rest = typed; !rest.empty();) {
        const std::size_t length = rest.size();
        if (widthOf(takeCharacter(rest)) > 0) lastLength = length;
    }
    typed.resize(typed.size() - lastLength);
}

/// Gives a key to the dialog. Returns the answer, once there is one that its question accepts.
std::optional<std::string> answerAfter(char32_t key, Dialog& dialog) {
    if (dialog.yesOrNo) {
        if (key == ENTER) key = *dialog.yesOrNo ? 'y' : 'n';
        if (key == 'y' || key == 'Y') return "y";
        if (key == 'n' || key == 'N') return "n";
        return std::nullopt;
    }
    if (key == BACKSPACE) eraseLastCharacter(dialog.typed);
    typeInto(dialog.typed, key);
    if (key != ENTER) return std::nullopt;
    const Question& question = dialog.question;
    std::string answer(dialog.typed.empty() ? question.fallback : trimmed(dialog.typed));
    try {
        if (question.check) question.check(answer);
        if (!answer.empty()) return answer;
    } catch (const BadInput& error) {
        dialog.complaint = sentence(error.what());
    }
    // A long answer is easier to mend than to type again.
    if (!question.freeText) dialog.typed.clear();
    return std::nullopt;
}

/// Runs a search on another thread. Destroying it stops the search and waits for that.
template <class Result>
class Worker {
public:
    /// `search` gets limits with the stop flag, and a function to which it passes each result.
    template <class Search>
    explicit Worker(const Search& search, SearchLimits limits = {}) {
        limits.stop = &stop_;
        std::packaged_task<void()> task([this, search, limits] {
            search(limits, [this](const Result& result) {
                const std::scoped_lock lock(mutex_);
                latest_ = result;
            });
        });
        end_ = task.get_future();
        try {
            thread_.emplace([task = std::move(task)]() mutable {
                task();
                Terminal::wake();
            });
        } catch (const std::system_error& error) {
            throw std::runtime_error("cannot start a thread to think on (" +
                                     error.code().message() + "); --plain needs none");
        }
    }
    ~Worker() { hurry(); }

    /// Ends the search as if its time were up.
    void hurry() { stop_ = true; }

    /// Copies the latest result, and returns whether the search goes on. Throws what it threw.
    bool follow(Result& result) {
        if (end_.valid() && end_.wait_for(0s) == std::future_status::ready) end_.get();
        const std::scoped_lock lock(mutex_);
        if (latest_) result = *latest_;
        return end_.valid();
    }

private:
    std::atomic<bool> stop_ = false;
    std::mutex mutex_;
    std::optional<Result> latest_;
    std::future<void> end_;
    /// Last, so that it is joined before the rest is destroyed.
    std::optional<JoiningThread> thread_;
};

class ScreenView final : public View {
public:
    ScreenView(const Console& console, bool animation) : console_(console), animates_(animation) {}

    ~ScreenView() override {
        terminal_.reset();
        console_.out << copied_ << recorded_ << std::flush;
        if (Terminal::endSignal() != 0) std::raise(Terminal::endSignal());
    }

    void show(const Scene& scene) override {
        const Board& board = scene.board;
        const bool sameRules = state_.scene && state_.scene->board.rules() == board.rules();
        if (!sameRules) state_.aim = {{board.rules().columns() / 2, 0}};
        if (!sameRules || !isSamePosition(state_.scene->board, board)) {
            state_.analysis.clear();
            state_.advice.clear();
            analysed_ = false;
            state_.aim.moved = false;
            const std::optional<Square> move = board.lastMove();
            if (animates_ && sameRules && move && isOneMoveOn(state_.scene->board, board)) {
                if (state_.falling.empty()) fallStart_ = Clock::now();
                state_.falling.push_back(*move);
            } else {
                state_.falling.clear();
            }
        }
        if (!state_.scene || state_.scene->annotation.words != scene.annotation.words)
            state_.page = 0;
        if (!state_.scene) state_.popup.reset();
        state_.menu.reset();
        state_.scene = scene;
    }

    void say(const std::string& text) override { state_.notes.push_back(text); }
    void record(const std::string& text) override { recorded_ = text + '\n'; }

    /// Not every terminal lets a program reach the clipboard, so the text is also left behind.
    void copy(const std::string& text) override {
        Terminal::copyToClipboard(text);
        copied_ = text + '\n';
        // A page that copies a text shows that text itself.
        if (state_.scene) say(text);
        say("Copied, if this terminal allows it, and printed when you quit.");
    }

    void refuseColumn(const Board& board, int column) override {
        if (state_.scene) say(sentence(state_.scene->notation.whyIllegal(board, column)));
    }

    Request awaitRequest() override {
        const Scene& scene = state_.scene.value();
        std::optional<Worker<Analysis>> analyser;
        if (scene.analyser && !analysed_) {
            analyser.emplace([analyse = scene.analyser](const SearchLimits& limits, auto publish) {
                publish(analyse(limits, publish));
            });
        }
        while (true) {
            if (analyser) analysed_ = !analyser->follow(state_.analysis);
            if (scene.offers(actions::NEWS) && takeNews()) return {actions::NEWS};
            const char32_t key = nextKey(analyser && !analysed_ ? PROGRESS_INTERVAL : Timeout{});
            if (std::optional<Request> request = respondTo(key)) {
                state_.notes.clear();
                state_.page = 0;
                return *std::move(request);
            }
        }
    }

    int choose(const Menu& menu) override {
        // A page that is shown again after news keeps its help open.
        if (!state_.menu || state_.menu->title != menu.title) state_.popup.reset();
        state_.scene.reset();
        state_.menu = menu;
        state_.page = 0;
        state_.cursor = menu.suggestion ? ListCursor{Menu::SUGGESTION, Menu::SUGGESTION}
                                        : ListCursor{menu.preselected};
        state_.falling.clear();
        const auto count = static_cast<int>(menu.items.size());
        while (true) {
            if (menu.untilNews && takeNews()) {
                state_.notes.clear();
                throw Interrupted({actions::NEWS});
            }
            const char32_t key = nextKey();
            if (key == NO_KEY || turnPage(key, count < 2)) continue;
            if (key == HELP_KEY) openHelp();
            const bool isOnlyPage = count == 0 && !menu.suggestion && !menu.untilNews;
            const bool goesBack = !menu.isMain && (key == ESCAPE || (key == ENTER && isOnlyPage));
            if (!goesBack && key != 'q' && !state_.cursor.take(key, count)) continue;
            state_.notes.clear();
            if (goesBack || key == 'q')
                throw Interrupted({goesBack ? actions::CLOSE : actions::QUIT});
            return state_.cursor.row;
        }
    }

    std::string ask(const Question& question) override { return runDialog({question}); }

    bool confirm(const std::string& prompt, bool fallback) override {
        return runDialog({{prompt}, fallback}) == "y";
    }

    void runWork(const std::string& label, SearchLimits limits, const Work& work) override {
        const Clock::time_point start = Clock::now();
        const bool paced = animates_ && state_.scene && state_.scene->watched;
        Clock::time_point earliestEnd = paced ? start + TIME_PER_WATCHED_MOVE : start;
        const auto search = [&](SearchLimits own, auto publish) {
            own.onProgress = publish;
            work(own);
        };
        Worker<SearchProgress> worker(search, std::move(limits));
        SearchProgress progress;
        while (true) {
            const bool isBusy = worker.follow(progress);
            if (!isBusy && Clock::now() >= earliestEnd) return;
            progress.elapsed = Clock::now() - start;
            const bool seen = progress.elapsed >= BLINK;
            if (seen && isBusy) state_.work = label + ": " + describeProgress(progress);
            const char32_t key = nextKey(seen ? PROGRESS_INTERVAL : BLINK, seen || paced);
            state_.work.clear();
            if (key == HURRY_KEY) {
                worker.hurry();
                earliestEnd = start;
                continue;
            }
            const std::optional<Request> request = respondTo(key);
            if (request && request->action != actions::DROP) {
                state_.notes.clear();
                throw Interrupted(*request);
            }
        }
    }

private:
    bool takeNews() const { return background != nullptr && background->takeNews(); }

    void openHelp() {
        state_.popup = Popup{"Keys", keysOf(state_)};
        for (Hint& row : state_.popup->rows) row.label = std::exchange(row.detail, {});
    }

    std::string runDialog(Dialog opened) {
        state_.popup.reset();
        Dialog& dialog = state_.dialog.emplace(std::move(opened));
        std::optional<std::string> answer;
        for (char32_t key = NO_KEY; !answer && key != ESCAPE;) {
            key = nextKey();
            if (key == PASTED) pasteInto(dialog.typed, pasted_);
            if (key == HELP_KEY && !dialog.question.freeText && dialog.typed.empty()) {
                openHelp();
            } else {
                answer = answerAfter(key, dialog);
            }
        }
        state_.dialog.reset();
        if (!answer) throw Interrupted({actions::CLOSE});
        return *answer;
    }

    /// Discs fall one after the other, and gather speed: four rows take twice as long as one.
    void moveFallingDisc() {
        constexpr std::chrono::duration<double> TIME_FOR_FIRST_ROW = 80ms;
        while (state_.scene && !state_.falling.empty()) {
            const double fallen = std::pow((Clock::now() - fallStart_) / TIME_FOR_FIRST_ROW, 2);
            const double row = state_.scene->board.rules().rows() - 1 - std::floor(fallen);
            state_.fallingRow = static_cast<int>(std::max(row, 0.0));
            if (state_.fallingRow > state_.falling.front().row) return;
            state_.falling.erase(state_.falling.begin());
            fallStart_ = Clock::now();
        }
    }

    /// Draws the screen and waits. Returns NO_KEY if anything but a key for the screen came.
    char32_t nextKey(Timeout timeout = {}, bool readKeys = true) {
        moveFallingDisc();
        const Frame frame = layOut(state_, Terminal::size(), terminal_->look());
        Terminal::draw(frame.canvas);
        pages_ = frame.pages;
        PollSet others = background != nullptr ? background->pollSet() : PollSet{};
        if (timeout) others.within(*timeout);
        if (!state_.falling.empty()) others.within(FRAME);
        const bool isTimed = state_.scene && state_.scene->hasRunningClock();
        const Event event = terminal_->wait(std::move(others), readKeys, !isTimed);
        if (event.key == CONTROL_Z) state_.advice = "Ctrl-Z is off while the clocks run.";
        if (event.key == NO_KEY || event.key == CONTROL_Z) {
            // Not when a key has come, because that key was meant for the screen as it was drawn.
            if (background != nullptr) background->serve();
            return NO_KEY;
        }
        if (!frame.fits) {
            if (event.key == 'q' || event.key == 'Q') throw Interrupted({actions::QUIT});
            return NO_KEY;
        }
        state_.falling.clear();
        if (event.key == PASTED) return takePaste(event.text);
        const char32_t key =
            event.key == CLICK ? frame.canvas.keyAt(event.point).value_or(NO_KEY) : event.key;
        return state_.popup ? passThrough(*state_.popup, key) : key;
    }

    /// Gives a key to the open popup. Returns the key that the screen behind it gets, if any.
    char32_t passThrough(Popup& popup, char32_t key) {
        if (key >= UP && key <= WHEEL_DOWN) {
            popup.cursor.take(key, static_cast<int>(popup.rows.size()));
            return NO_KEY;
        }
        const bool chooses = key == ENTER || indexIn(key, FIRST_ROW) || popup.isNumbered;
        if (chooses && popup.cursor.take(key, static_cast<int>(popup.rows.size()))) {
            key = popup.cursor.row < 0 ? char32_t{NO_KEY} : popup.rows.at(popup.cursor.row).key;
        } else if (key == ESCAPE || (key == HELP_KEY && !popup.isNumbered)) {
            key = NO_KEY;
        } else if (popup.isNumbered && key != NO_KEY && key != HELP_KEY && key != 'q') {
            return NO_KEY;
        }
        state_.popup.reset();
        return key;
    }

    /// Pasted text is never taken for keys.
    char32_t takePaste(const std::string& text) {
        state_.popup.reset();
        pasted_ = text;
        if (state_.dialog || (state_.scene && state_.scene->offers(actions::PASTE))) return PASTED;
        const std::string note = "Pasted text is ignored here.";
        if (std::ranges::count(state_.notes, note) == 0) say(note);
        return NO_KEY;
    }

    /// Returns whether the key turned the page of a long text.
    bool turnPage(char32_t key, bool arrowsToo) {
        if (pages_ == 1) return false;
        const int page = std::min(state_.page, pages_ - 1);
        if (key == TAB) {
            state_.page = (page + 1) % pages_;
        } else if (key == PAGE_DOWN || (arrowsToo && (key == DOWN || key == WHEEL_DOWN))) {
            state_.page = page + 1;
        } else if (key == PAGE_UP || (arrowsToo && (key == UP || key == WHEEL_UP))) {
            state_.page = std::max(page - 1, 0);
        } else {
            return false;
        }
        return true;
    }

    /// Acts on the keys that concern only the view, and turns the others into requests.
    std::optional<Request> respondTo(char32_t key) {
        if (!state_.scene) {
            if (key != ESCAPE && key != 'q') return std::nullopt;
            return Request{key == ESCAPE ? actions::CLOSE : actions::QUIT};
        }
        const Scene& scene = *state_.scene;
        if (key == PASTED) return Request{actions::PASTE, state_.aim.square, pasted_};
        if (key != NO_KEY) state_.advice.clear();
        if (turnPage(key, key == WHEEL_UP || key == WHEEL_DOWN)) return std::nullopt;
        state_.aim = aimAfter(key, scene, state_.aim);
        if (std::optional<Request> request = requestFor(key, scene, state_.aim)) return request;
        if (key != NO_KEY) state_.advice = adviceFor(key, scene);
        if (key == ESCAPE) state_.popup = Popup{"Menu", gameMenuOf(scene), true};
        if (key == HELP_KEY) state_.popup = Popup{"Keys", helpOf(scene)};
        return std::nullopt;
    }

    std::unique_ptr<Terminal> terminal_ = std::make_unique<Terminal>();
    const Console& console_;
    ScreenState state_;
    Clock::time_point fallStart_;
    bool animates_;
    /// Whether state_.analysis is complete.
    bool analysed_ = false;
    /// Of the text on the screen as it was last drawn.
    int pages_ = 1;
    std::string recorded_;
    std::string copied_;
    std::string pasted_;
};

}  // namespace
}  // namespace connect4::screen

namespace connect4 {

std::unique_ptr<View> openScreenView(const Console& console, bool animation) {
    if (!screen::Terminal::isUsable()) return nullptr;
    return std::make_unique<screen::ScreenView>(console, animation);
}

}  // namespace connect4
