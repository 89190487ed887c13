// The plain view: one line after another, for pipes and screen readers.

#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>

#include "textui/storage/line_reader.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"
#include "textui/terminal/view.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

/// Whether the text is a comment even where a name may stand: "# one" is, and "#1.c4" is not.
bool isComment(std::string_view text) {
    return text.starts_with('#') && trimmed(text.substr(0, text.find_first_of(" \t")), "#").empty();
}

/// The line without the quotes and commas that an editor or a spreadsheet may have put around it.
std::string_view unwrapped(std::string_view line) {
    return trimmed(line, " \t,;\"'");
}

std::string cleanAnswer(std::string_view line) {
    return std::string(unwrapped(withoutComment(line)));
}

bool asksToQuit(std::string_view answer) {
    const std::string word = lowerCase(answer);
    return word == "quit" || word == "q" || word == "exit";
}

/// Scripts read the picture of a game, so rows are numbered only where the words may need them.
std::string pictureOf(const Scene& scene, bool colour) {
    if (!scene.annotation.hasMarks() && scene.annotation.words.empty() &&
        !scene.offers(actions::PICK_SQUARE)) {
        return drawGrid(scene.board, scene.notation, colour);
    }
    return drawMarkedGrid(scene.board, scene.notation, scene.annotation, colour, scene.looseDiscs);
}

std::string headingOf(const Scene& scene) {
    const auto& [red, black] = scene.panel.players;
    if (red.name.empty()) return scene.title;
    return fmt::format("R: {}; B: {}; rules: {}", red.name, black.name, scene.title);
}

bool hasNewMarks(const Annotation& now, const Annotation& before) {
    return now.hasMarks() && (now.rings != before.rings || now.ghosts != before.ghosts ||
                              now.threats != before.threats || now.marks != before.marks);
}

/// What a person types for it.
std::string usageOf(const Action& action, const Notation& notation) {
    if (action == actions::DROP) return notation.columnRange();
    if (action == actions::PICK_SQUARE) {
        const Rules& rules = notation.rules();
        return "a1-" + Notation::square({rules.columns() - 1, rules.rows() - 1});
    }
    return std::string(action.word) + (action.argument.empty() ? "" : " ") +
           std::string(action.argument);
}

/// Reads "d1". Throws BadInput for a square off the board.
std::optional<Square> readSquare(const std::string& answer, const Rules& rules) {
    if (answer.empty() || !isLetter(answer[0]) || !allDigits(answer.substr(1))) return std::nullopt;
    const Square square{toLower(answer[0]) - 'a',
                        parseInteger<int>(answer.substr(1)).value_or(0) - 1};
    if (square.column >= rules.columns() || square.row < 0 || square.row >= rules.rows()) {
        throw BadInput("there is no square " + inQuotes(answer));
    }
    return square;
}

/// "Column (1-7), undo, hint or help", or "Type again, review or help [again]".
std::string promptOf(const Scene& scene) {
    constexpr std::size_t MAX_CHOICES = 5;
    const std::optional<Action>& onEnter = scene.controls.onEnter;
    const bool drops = scene.offers(actions::DROP);
    std::vector<std::string> choices;
    if (drops) choices.push_back("Column (" + scene.notation.columnRange() + ')');
    for (const Action& action : scene.controls.actions) {
        const bool isShown = action.place == Action::Place::FOOTER || action == onEnter;
        const bool hasRoom = choices.size() < MAX_CHOICES || action == actions::CLOSE;
        if (isShown && hasRoom && action != actions::DROP) {
            choices.push_back(usageOf(action, scene.notation));
        }
    }
    choices.emplace_back("help");
    return (drops ? "" : "Type ") + listed(choices, std::identity{}, " or ") +
           (onEnter ? fmt::format(" [{}]", onEnter->word) : "");
}

/// An action's word or key. An argument is taken whole, since a file name may hold a `#`.
std::optional<Request> readAction(const std::string& line, const Scene& scene) {
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    const std::string rest(trimmed(line.substr(space)));
    for (const Action& action : scene.controls.actions) {
        if (action == actions::DROP || action == actions::PICK_SQUARE || action == actions::NEWS)
            continue;
        const bool hasArgument = !action.argument.empty() && !isComment(rest);
        const std::string word = lowerCase(cleanAnswer(hasArgument ? line.substr(0, space) : line));
        if (word == action.word || word == std::string(1, action.key))
            return Request{action, {}, hasArgument ? rest : ""};
    }
    return std::nullopt;
}

Request readRequest(const std::string& line, const Scene& scene) {
    const std::string answer = cleanAnswer(line);
    if (answer.empty() && scene.controls.onEnter) return {*scene.controls.onEnter};
    if (answer.empty()) throw BadInput("that line is empty; help lists what you can type");

    const Notation& notation = scene.notation;
    const bool drops = scene.offers(actions::DROP);
    const bool isOneLetter = notation.usesLetters() && answer.size() == 1;
    const bool isColumn = allDigits(answer) || (isOneLetter && answer[0] >= 'a' &&
                                                answer[0] < 'a' + notation.rules().columns());
    if (const auto request = readAction(line, scene); request && !isColumn) return *request;
    if (drops && (isColumn || isOneLetter))
        return {actions::DROP, {notation.readColumn(answer), 0}};
    if (scene.offers(actions::PICK_SQUARE)) {
        if (const auto square = readSquare(answer, notation.rules()))
            return {actions::PICK_SQUARE, *square};
    }
    if (drops) {
        throw BadInput(fmt::format("{} is not a column ({}) or a command", inQuotes(answer),
                                   notation.columnRange()));
    }
    if (isColumn && scene.gameOver)
        throw BadInput("the game is over; help lists what you can type");
    if (isColumn && scene.offers(actions::NEWS))
        throw BadInput("it is not your turn; help lists what you can do meanwhile");
    throw BadInput(inQuotes(answer) + " is not one of the answers; help lists them");
}

std::string lineOf(const std::string& key, const Menu::Item& item) {
    return fmt::format("{:>3}  {}{}", key, item.label,
                       item.detail.empty() ? "" : " (" + item.detail + ")");
}

std::string promptOf(const Menu& menu) {
    if (menu.items.empty()) return menu.untilNews ? "Waiting (back or quit)" : "Type back or quit";
    return fmt::format("Choose (1-{}, or {}){}", menu.items.size(), menu.isMain ? "quit" : "back",
                       menu.suggestion ? "" : fmt::format(" [{}]", menu.preselected + 1));
}

int readChoice(const std::string& answer, const Menu& menu) {
    if (answer.empty() && menu.suggestion) return Menu::SUGGESTION;
    if (answer.empty() && !menu.items.empty()) return menu.preselected;
    const bool goesBack =
        answer == "back" || answer == actions::CLOSE.word || (answer.empty() && !menu.untilNews);
    if (goesBack && !menu.isMain) throw Interrupted({actions::CLOSE});
    if (answer == actions::MAIN_MENU.word && !menu.isMain) throw Interrupted({actions::MAIN_MENU});
    if (menu.items.empty()) throw BadInput("only back and quit can be typed here");
    return readInteger(answer, 1, static_cast<int>(menu.items.size()), "the answer") - 1;
}

void refuseToSuspend(int /*signal*/) {
    constexpr std::string_view WHY = "\nCtrl-Z is off while the clocks run.\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, WHY.data(), WHY.size());
}

class PlainView final : public View {
    struct Wait {
        /// Whether the background task may end the wait with its news, and hold back a piped line.
        bool takesNews = false;
        /// Whether a line such as "#1.c4" is an answer. "# one" is always a comment.
        bool freeText = false;
    };

    /// Asks until `read` accepts the line, and returns what it made of it.
    template <class Read>
    auto askUntilRead(const std::string& prompt, Wait wait, Read read) {
        while (true) {
            try {
                const std::string line = readLine(prompt, wait);
                if (asksToQuit(wait.freeText ? line : cleanAnswer(line))) {
                    throw Interrupted({actions::QUIT});
                }
                return read(line);
            } catch (const BadInput& error) {
                say(fmt::format("Sorry, {}.", error.what()));
            }
        }
    }

public:
    explicit PlainView(const Console& console) : console_(console), reader_(console.in) {}
    ~PlainView() override { exchangeScene(); }

    /// Prints only what differs from the scene before.
    void show(const Scene& scene) override {
        const Scene last = exchangeScene(scene);
        const Panel& panel = scene.panel;
        const bool moved =
            !isSamePosition(scene.board, last.board) || scene.looseDiscs != last.looseDiscs;
        const bool newHeading = headingOf(scene) != headingOf(last);
        const bool newBoard = newHeading || moved || hasNewMarks(scene.annotation, last.annotation);
        const auto isNew = [&](const std::string& text, const std::string& before) {
            return !text.empty() && (newBoard || text != before);
        };

        if (newHeading) say('\n' + headingOf(scene));
        const std::size_t unread =
            panel.messageCount - std::min(messagesShown_, panel.messageCount);
        for (std::size_t left = std::min(unread, panel.messages.size()); left > 0; --left) {
            say(panel.messages[panel.messages.size() - left]);
        }
        if (panel.messageCount > 0) messagesShown_ = panel.messageCount;
        if (!panel.news.empty() && (panel.news != last.panel.news || moved)) say(panel.news);
        if (newBoard) print('\n' + pictureOf(scene, console_.colour));
        if (scene.analyser && (newBoard || !last.analyser)) {
            const auto analyse = [&](const SearchLimits& own) { return scene.analyser(own, {}); };
            print(drawAnalysis(scene.board, resultOf("Analysing", {}, analyse), scene.notation));
        }
        if (isNew(panel.headline, last.panel.headline)) say(panel.headline);
        // The end of a game is announced by record(), and only then is its score news.
        const auto& [red, black] = panel.players;
        if (isNew(panel.status, last.panel.status) && !scene.gameOver) {
            const std::string clocks = fmt::format(" (Red {}, Black {})", red.clock, black.clock);
            say(panel.status + (red.clock.empty() ? "" : clocks));
        }
        const bool isGame = !red.name.empty();
        if (!panel.score.empty() && panel.score != last.panel.score &&
            (!isGame || scene.gameOver)) {
            say(isGame ? "Score so far - " + panel.score : panel.score);
        }
        if (isNew(scene.annotation.words, last.annotation.words)) say(scene.annotation.words);
    }

    void say(const std::string& text) override { print(text + '\n'); }
    void record(const std::string& text) override { say(text); }

    void refuseColumn(const Board& board, int column) override {
        say(fmt::format("Sorry, {}.", scene_.notation.whyIllegal(board, column)));
    }

    Request awaitRequest() override {
        // Asking twice for the same hint gets the same answer.
        if (unanswered_ && !scene_.annotation.words.empty()) say(scene_.annotation.words);
        std::optional<Request> request;
        const auto read = [&](const std::string& line) {
            const std::string word = lowerCase(cleanAnswer(line));
            if (word == "help" || word == "?") return showHelp();
            Request asked = readRequest(line, scene_);
            if (asked.action == actions::PASTE) asked.text = readPaste();
            request = asked;
        };
        while (!request) askUntilRead(promptOf(scene_), {scene_.offers(actions::NEWS)}, read);
        unanswered_ = true;
        return *request;
    }

    int choose(const Menu& menu) override {
        exchangeScene();
        messagesShown_ = 0;
        say('\n' + menu.title);
        if (!menu.sections.empty()) console_.out << '\n' << drawSections(menu.sections);
        if (menu.suggestion) say(lineOf("Enter", *menu.suggestion));
        int count = 0;
        for (const Menu::Item& item : menu.items) {
            say(lineOf(fmt::format("{:{}}", ++count, menu.suggestion ? 5 : 3), item));
        }

        return askUntilRead(promptOf(menu), {.takesNews = menu.untilNews},
                            [&](const std::string& line) {
                                return readChoice(lowerCase(cleanAnswer(line)), menu);
                            });
    }

    std::string ask(const Question& question) override {
        const std::string hint = question.fallback.empty() ? "" : " [" + question.fallback + "]";
        const auto read = [&](const std::string& line) {
            std::string answer =
                question.freeText ? std::string(unwrapped(line)) : cleanAnswer(line);
            if (answer.empty()) answer = question.fallback;
            if (answer.empty()) throw BadInput("that line is empty, and an answer is needed");
            if (question.check) question.check(answer);
            return answer;
        };
        return askUntilRead(question.prompt + hint, {.freeText = question.freeText}, read);
    }

    bool confirm(const std::string& prompt, bool fallback) override {
        const auto isYes = [](const std::string& answer) {
            const std::string lower = lowerCase(answer);
            if (lower == "y" || lower == "yes") return true;
            if (lower == "n" || lower == "no") return false;
            throw BadInput("answer y or n, not " + inQuotes(answer));
        };
        return isYes(ask({prompt + " (y/n)", fallback ? "y" : "n", isYes}));
    }

    void runWork(const std::string& label, SearchLimits limits, const Work& work) override {
        if (!console_.out.flush()) throw Interrupted({actions::QUIT});
        ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
        limits = progress.following(label, std::move(limits));
        // A connection that goes unserved for long looks broken from its other end.
        limits.onProgress = [this, show = limits.onProgress](const SearchProgress& soFar) {
            show(soFar);
            if (std::this_thread::get_id() == viewThread_ && background != nullptr) {
                background->serve();
            }
        };
        work(limits);
    }

private:
    void print(const std::string& text) {
        console_.out << text;
        unanswered_ = false;
    }

    /// Returns the scene before.
    Scene exchangeScene(const Scene& next = {analysisBoard(), Notation{}}) {
        if (next.hasRunningClock() != scene_.hasRunningClock())
            std::signal(SIGTSTP, next.hasRunningClock() ? refuseToSuspend : SIG_DFL);
        return std::exchange(scene_, next);
    }

    void showHelp() {
        for (const Action& action : scene_.controls.actions) {
            if (action.place == Action::Place::HIDDEN) continue;
            say(fmt::format("  {:10} {}", usageOf(action, scene_.notation), action.description));
        }
    }

    std::string readLine(const std::string& prompt, Wait wait) {
        console_.out << prompt << ": " << std::flush;
        std::optional<TextLine> line;
        try {
            if (console_.out) line = nextLine(wait);
            while (line && (wait.freeText ? isComment(line->text) : line->text.starts_with('#'))) {
                line = nextLine(wait);
            }
        } catch (...) {
            console_.out << '\n';
            throw;
        }
        // A terminal echoes the newline that ends an answer. Anywhere else it has to be written.
        if (!line || !console_.atTerminal()) console_.out << '\n';
        if (!line) throw Interrupted({actions::QUIT});
        if (line->tooLong) throw BadInput(LineReader::tooLongMessage());
        return line->text;
    }

    std::optional<TextLine> nextLine(Wait wait) {
        while (background != nullptr) {
            if (wait.takesNews && background->takeNews()) throw Interrupted({actions::NEWS});
            if (!held_ && reader_.hasLine()) held_ = reader_.next();
            const bool hasInput = held_ || reader_.hasEnded();
            if (hasInput && !(wait.takesNews && isTooEarly())) break;
            PollSet set = background->pollSet();
            set.descriptors.push_back({hasInput ? -1 : STDIN_FILENO, POLLIN, 0});
            set.sleep();
            background->serve();
        }
        return held_ ? std::exchange(held_, std::nullopt) : reader_.next();
    }

    bool isTooEarly() const {
        if (console_.inIsTerminal) return false;
        if (!held_) return background->isTooEarly(std::nullopt);
        const std::string answer = lowerCase(cleanAnswer(held_->text));
        return !asksToQuit(answer) && answer != actions::MAIN_MENU.word &&
               background->isTooEarly(answer);
    }

    std::string readPaste() {
        console_.out << "Paste a position or a game, and end with an empty line:\n" << std::flush;
        std::string text;
        std::string refusal;
        // A bad line is reported only at the end, or the lines after it would be taken for
        // commands.
        while (true) {
            try {
                const std::optional<TextLine> line = reader_.next();
                if (line && line->tooLong) throw BadInput(LineReader::tooLongMessage());
                if (!line || line->text.empty()) break;
                if (text.size() <= MAX_FILE_BYTES) text += reader_.asWritten() + '\n';
            } catch (const BadInput& error) {
                refusal = error.what();
            }
        }
        if (!refusal.empty()) throw BadInput(refusal);
        return text;
    }

    const Console& console_;
    LineReader reader_;
    /// A piped line that came before its turn.
    std::optional<TextLine> held_;
    std::thread::id viewThread_ = std::this_thread::get_id();
    Scene scene_{analysisBoard(), Notation{}};
    std::size_t messagesShown_ = 0;
    /// Whether nothing has been printed since the person last asked for something.
    bool unanswered_ = false;
};

}  // namespace

std::unique_ptr<View> openPlainView(const Console& console) {
    return std::make_unique<PlainView>(console);
}

}  // namespace connect4
