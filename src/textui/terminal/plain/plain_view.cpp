#include "textui/terminal/plain/plain_view.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "player/player.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"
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

/// The unwrapped line without its comment, and "4" for a spreadsheet's "4.0".
std::string cleanAnswer(std::string_view line) {
    std::string_view answer = unwrapped(withoutComment(line));
    if (answer.ends_with(".0") && allDigits(answer.substr(0, answer.size() - 2))) {
        answer.remove_suffix(2);
    }
    return std::string(answer);
}

bool asksToQuit(std::string_view answer) {
    const std::string word = lowerCase(answer);
    return word == "quit" || word == "q" || word == "exit";
}

/// Scripts read the picture of a game, so rows are numbered only where the words may need them.
std::string pictureOf(const Scene& scene, bool colour) {
    if (!scene.annotation.hasMarks() && scene.annotation.words.empty() &&
        !scene.offers(actions::PICK_SQUARE)) {
        return drawGrid(scene.board, scene.notation, {}, colour);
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

}  // namespace

void PlainView::show(const Scene& scene) {
    const Scene last = std::exchange(scene_, scene);
    const bool moved =
        !isSamePosition(scene.board, last.board) || scene.looseDiscs != last.looseDiscs;
    const bool newHeading = headingOf(scene) != headingOf(last);
    const bool newBoard = newHeading || moved || hasNewMarks(scene.annotation, last.annotation);
    const Panel& panel = scene.panel;
    if (newHeading) say('\n' + headingOf(scene));
    const std::size_t unread = panel.messageCount - std::min(messagesShown_, panel.messageCount);
    for (std::size_t left = std::min(unread, panel.messages.size()); left > 0; --left) {
        say(panel.messages[panel.messages.size() - left]);
    }
    if (panel.messageCount > 0) messagesShown_ = panel.messageCount;
    if (!panel.news.empty() && (panel.news != last.panel.news || moved)) say(panel.news);
    if (newBoard) {
        console_.out << '\n' << pictureOf(scene, console_.colour);
        unanswered_ = false;
    }
    if (scene.analyser && (newBoard || !last.analyser)) showAnalysis();
    showPanel(last.panel, newBoard);
    const std::string& words = scene.annotation.words;
    if (!words.empty() && (newBoard || words != last.annotation.words)) say(words);
}

void PlainView::showPanel(const Panel& last, bool newBoard) {
    const Panel& panel = scene_.panel;
    const auto isNew = [&](const std::string& text, const std::string& before) {
        return !text.empty() && (newBoard || text != before);
    };
    if (isNew(panel.headline, last.headline)) say(panel.headline);
    // The end of a game is announced by record().
    if (isNew(panel.status, last.status) && !scene_.gameOver) {
        const auto& [red, black] = panel.players;
        say(red.clock.empty()
                ? panel.status
                : fmt::format("{} (Red {}, Black {})", panel.status, red.clock, black.clock));
    }
    // The score of a game is news only when the game has ended.
    const bool isGame = !panel.players[0].name.empty();
    if (!panel.score.empty() && panel.score != last.score && (!isGame || scene_.gameOver)) {
        say(isGame ? "Score so far - " + panel.score : panel.score);
    }
}

void PlainView::showAnalysis() {
    const Analysis analysis = resultOf(
        "Analysing", {}, [&](const SearchLimits& limits) { return scene_.analyser(limits, {}); });
    console_.out << drawAnalysis(scene_.board, analysis, scene_.notation);
    unanswered_ = false;
}

void PlainView::say(const std::string& text) {
    console_.out << text << '\n';
    unanswered_ = false;
}

std::string PlainView::readLine(const std::string& prompt, Wait wait) {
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

std::optional<TextLine> PlainView::nextLine(Wait wait) {
    while (background() != nullptr) {
        if (wait.takesNews && background()->takeNews()) throw Interrupted({actions::NEWS});
        if (!held_ && reader_.hasLine()) held_ = reader_.next();
        const bool hasInput = held_ || reader_.hasEnded();
        if (hasInput && !(wait.takesNews && isTooEarly())) break;
        PollSet set = background()->pollSet();
        set.descriptors.push_back({hasInput ? -1 : STDIN_FILENO, POLLIN, 0});
        set.sleep();
        if ((set.descriptors.back().revents & (POLLERR | POLLNVAL)) != 0) break;
        background()->serve();
    }
    return held_ ? std::exchange(held_, std::nullopt) : reader_.next();
}

bool PlainView::isTooEarly() const {
    if (console_.inIsTerminal) return false;
    if (!held_) return background()->isTooEarly(std::nullopt);
    const std::string answer = lowerCase(cleanAnswer(held_->text));
    return !asksToQuit(answer) && answer != actions::MAIN_MENU.word &&
           background()->isTooEarly(answer);
}

std::string PlainView::readPaste() {
    console_.out << "Paste a position or a game, and end with an empty line:\n" << std::flush;
    std::string text;
    std::string refusal;
    // A bad line is reported only at the end, or the lines after it would be taken for commands.
    while (true) {
        try {
            const std::optional<TextLine> line = reader_.next();
            if (line && line->tooLong) throw BadInput(LineReader::tooLongMessage());
            if (!line || line->text.empty()) break;
            if (text.size() <= MAX_FILE_BYTES) text += line->text + '\n';
        } catch (const BadInput& error) {
            refusal = error.what();
        }
    }
    if (!refusal.empty()) throw BadInput(refusal);
    return text;
}

template <class Read>
auto PlainView::askUntilRead(const std::string& prompt, Wait wait, Read read) {
    while (true) {
        try {
            const std::string line = readLine(prompt, wait);
            if (asksToQuit(wait.freeText ? line : cleanAnswer(line))) {
                throw Interrupted({actions::QUIT});
            }
            return read(line);
        } catch (const BadInput& error) {
            say(fmt::format("Sorry, {}.", describeError(error)));
        }
    }
}

/// "Column (1-7), undo, hint or help", or "Type again, review or help [again]".
std::string PlainView::promptFor() const {
    constexpr std::size_t MAX_CHOICES = 5;
    const std::optional<Action>& onEnter = scene_.controls.onEnter;
    const bool drops = scene_.offers(actions::DROP);
    std::vector<std::string> choices;
    if (drops) choices.push_back("Column (" + scene_.notation.columnRange() + ')');
    for (const Action& action : scene_.controls.actions) {
        const bool isShown = action.place == Action::Place::FOOTER || action == onEnter;
        const bool hasRoom = choices.size() < MAX_CHOICES || action == actions::CLOSE;
        if (isShown && hasRoom && action != actions::DROP) {
            choices.push_back(usageOf(action, scene_.notation));
        }
    }
    choices.emplace_back("help");
    return (drops ? "" : "Type ") + listed(choices, std::identity{}, " or ") +
           (onEnter ? fmt::format(" [{}]", onEnter->word) : "");
}

Request PlainView::awaitRequest() {
    // Asking twice for the same hint gets the same answer.
    if (unanswered_ && !scene_.annotation.words.empty()) say(scene_.annotation.words);
    const auto read = [&](const std::string& line) {
        std::optional<Request> request = readRequest(line);
        if (request && request->action == actions::PASTE) request->text = readPaste();
        return request;
    };
    while (true) {
        const auto request =
            askUntilRead(promptFor(), {.takesNews = scene_.offers(actions::NEWS)}, read);
        unanswered_ = true;
        if (request) return *request;
        showHelp();
    }
}

/// Nothing if the person asks for help.
std::optional<Request> PlainView::readRequest(const std::string& line) const {
    const std::string answer = cleanAnswer(line);
    if (lowerCase(answer) == "help" || answer == "?") return std::nullopt;
    if (answer.empty() && scene_.controls.onEnter) return Request{*scene_.controls.onEnter};

    const Notation& notation = scene_.notation;
    const bool drops = scene_.offers(actions::DROP);
    const bool isColumnLetter = notation.usesLetters() && answer.size() == 1 && answer[0] >= 'a' &&
                                answer[0] < 'a' + notation.rules().columns();
    if (drops && (allDigits(answer) || isColumnLetter)) {
        return Request{actions::DROP, {notation.readColumn(answer), 0}};
    }
    if (!isColumnLetter) {
        if (std::optional<Request> request = readAction(line)) return request;
    }
    if (scene_.offers(actions::PICK_SQUARE)) {
        if (const std::optional<Square> square = readSquare(answer, notation.rules())) {
            return Request{actions::PICK_SQUARE, *square};
        }
    }
    if (answer.empty()) throw BadInput("that line is empty; help lists what you can type");
    if (drops && notation.usesLetters() && answer.size() == 1) {
        return Request{actions::DROP, {notation.readColumn(answer), 0}};
    }
    if (drops) {
        throw BadInput(fmt::format("{} is not a column ({}) or a command", inQuotes(answer),
                                   notation.columnRange()));
    }
    const bool isColumn = allDigits(answer) || isColumnLetter;
    if (isColumn && !scene_.gameOver && scene_.offers(actions::NEWS)) {
        throw BadInput("it is not your turn; help lists what you can do meanwhile");
    }
    throw BadInput((isColumn && scene_.gameOver ? "the game is over, and " : "") +
                   inQuotes(answer) + " is not one of the answers; help lists them");
}

/// An action's word or key. An argument is taken whole, since a file name may hold a `#`.
std::optional<Request> PlainView::readAction(const std::string& line) const {
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    const std::string word = lowerCase(unwrapped(line.substr(0, space)));
    const std::string rest(trimmed(line.substr(space)));
    for (const Action& action : scene_.controls.actions) {
        if (action == actions::DROP || action == actions::PICK_SQUARE || action == actions::NEWS) {
            continue;
        }
        const auto isNamedBy = [&](const std::string& text) {
            return text == action.word || (action.key != 0 && text == std::string(1, action.key));
        };
        if (!action.argument.empty() && isNamedBy(word) && !isComment(rest)) {
            return Request{action, {}, rest};
        }
        if (isNamedBy(lowerCase(cleanAnswer(line)))) return Request{action};
    }
    return std::nullopt;
}

void PlainView::showHelp() {
    std::size_t width = 10;
    for (const Action& action : scene_.controls.actions) {
        width = std::max(width, usageOf(action, scene_.notation).size());
    }
    for (const Action& action : scene_.controls.actions) {
        if (action.place == Action::Place::HIDDEN) continue;
        say(fmt::format("  {:{}} {}", usageOf(action, scene_.notation), width, action.description));
    }
}

void PlainView::refuseColumn(const Board& board, int column) {
    say(fmt::format("Sorry, {}.", scene_.notation.whyIllegal(board, column)));
}

int PlainView::choose(const Menu& menu) {
    scene_ = {analysisBoard(), Notation{}};
    messagesShown_ = 0;
    say('\n' + menu.title);
    if (!menu.sections.empty()) console_.out << '\n' << drawSections(menu.sections);
    if (menu.suggestion) say(lineOf("Enter", *menu.suggestion));
    int count = 0;
    for (const Menu::Item& item : menu.items) {
        say(lineOf(fmt::format("{:{}}", ++count, menu.suggestion ? 5 : 3), item));
    }

    return askUntilRead(
        promptOf(menu), {.takesNews = menu.untilNews},
        [&](const std::string& line) { return readChoice(lowerCase(cleanAnswer(line)), menu); });
}

std::string PlainView::ask(const Question& question) {
    const std::string hint = question.fallback.empty() ? "" : " [" + question.fallback + "]";
    const auto read = [&](const std::string& line) {
        std::string answer = question.freeText ? std::string(unwrapped(line)) : cleanAnswer(line);
        if (answer.empty()) answer = question.fallback;
        if (answer.empty()) throw BadInput("that line is empty, and an answer is needed");
        if (question.check) question.check(answer);
        return answer;
    };
    return askUntilRead(question.prompt + hint, {.freeText = question.freeText}, read);
}

bool PlainView::confirm(const std::string& prompt, bool fallback) {
    const auto isYes = [](const std::string& answer) {
        const std::string lower = lowerCase(answer);
        if (lower == "y" || lower == "yes") return true;
        if (lower == "n" || lower == "no") return false;
        throw BadInput("answer y or n, not " + inQuotes(answer));
    };
    return isYes(ask({prompt + " (y/n)", fallback ? "y" : "n", isYes}));
}

void PlainView::runWork(const std::string& label, SearchLimits limits, const Work& work) {
    if (!console_.out.flush()) throw Interrupted({actions::QUIT});
    ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
    limits = progress.following(label, std::move(limits));
    // A connection that goes unserved for long looks broken from its other end.
    limits.onProgress = [this, show = limits.onProgress](const SearchProgress& soFar) {
        show(soFar);
        if (std::this_thread::get_id() == viewThread_ && background() != nullptr) {
            background()->serve();
        }
    };
    work(limits);
}

}  // namespace connect4
