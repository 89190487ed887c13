#include "textui/terminal/plain/plain_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "textui/text.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"
#include "textui/terminal/plain/section_text.hpp"

namespace connect4 {
namespace {

bool isAnyOf(const std::string& word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool asksToQuit(const std::string& word) {
    return isAnyOf(word, {"quit", "q", "exit"});
}

/// A game's own picture is what scripts read, so only the coach's boards have numbered rows.
std::string pictureOf(const Scene& scene, bool colour) {
    if (scene.marked.empty() && !scene.review && !scene.dropper) {
        return drawGrid(scene.board, scene.notation, {}, colour);
    }
    return drawMarkedGrid(scene.board, scene.notation, scene.marked, colour, scene.loose);
}

std::string headingOf(const Scene& scene) {
    if (scene.players[0].empty()) return scene.title;
    return fmt::format("R: {}; B: {}; rules: {}", scene.players[0], scene.players[1], scene.title);
}

}  // namespace

void PlainView::show(const Scene& scene) {
    const Scene last = std::exchange(scene_, scene);
    const bool moved = !isSamePosition(scene.board, last.board) || scene.loose != last.loose;
    const bool newHeading = headingOf(scene) != headingOf(last);
    const bool newBoard =
        newHeading || moved || (!scene.marked.drawsTheSameAs(last.marked) && !scene.marked.empty());
    if (newHeading) say('\n' + headingOf(scene));
    if (scene.review && std::exchange(listedReview_, scene.review) != scene.review) {
        console_.out << drawReview(*scene.review, scene.notation);
    }
    if (scene.company) showTalk(*scene.company);
    if (!scene.news.empty() && (scene.news != last.news || moved)) {
        say(scene.news);
    }
    if (newBoard) {
        console_.out << '\n' << pictureOf(scene, console_.colour);
        scoreIsDue_ = true;
    }
    if (scene.analyser && (newBoard || !last.analyser)) showAnalysis();
    // The end of a game is announced by record().
    if ((newBoard || scene.status != last.status) && !scene.gameOver) {
        const auto clocks = scene.company.value_or(Company{}).clocks;
        say(clocks[0].empty()
                ? scene.status
                : fmt::format("{} (Red {}, Black {})", scene.status, clocks[0], clocks[1]));
    }
    showEnding(last);
    const std::string& words = scene.marked.words;
    if (!words.empty() && (newBoard || words != last.marked.words)) say(words);
}

void PlainView::showEnding(const Scene& last) {
    if (scene_.ending && !last.ending) {
        say(scene_.ending->headline);
        scoreIsDue_ = scoreIsDue_ || scene_.company;  // friends may end a game without a move
    }
    const auto summaryOf = [](const Scene& of) { return of.ending ? of.ending->summary : ""; };
    if (!summaryOf(scene_).empty() && summaryOf(scene_) != summaryOf(last)) say(summaryOf(scene_));
}

void PlainView::showAnalysis() {
    Analysis analysis;
    runWork("Analysing", {},
            [&](const SearchLimits& limits) { analysis = scene_.analyser(limits, {}); });
    console_.out << drawAnalysis(scene_.board, analysis, scene_.notation);
}

void PlainView::say(const std::string& text) {
    console_.out << text << '\n';
}

template <class Read>
auto PlainView::askUntilRead(const std::string& prompt, Answer kind, Read read) {
    while (true) {
        try {
            const std::string answer = prompter_.read(
                prompt, kind, background(),
                [&](const std::optional<TextLine>& line) { return comesTooEarly(line); });
            if (asksToQuit(lowerCase(answer))) throw Interrupted({Command::QUIT});
            return read(answer);
        } catch (const BadInput& error) {
            say(fmt::format("Sorry, {}.", describeError(error)));
        }
    }
}

std::string PlainView::promptFor() const {
    if (scene_.company && !scene_.gameOver && !scene_.offers(Command::DROP))
        return "Waiting (say TEXT, or help)";
    if (scene_.question.empty()) {
        return fmt::format("Column ({}{} or help)", scene_.notation.columnRange(),
                           scene_.offers(Command::GO) ? ", go" : "");
    }
    return fmt::format("{} [{}]", scene_.question,
                       scene_.onEnter ? nameOf(*scene_.onEnter).word : "n");
}

Request PlainView::awaitRequest() {
    if (std::exchange(scoreIsDue_, false) && !scene_.question.empty() && !scene_.review) {
        say(scene_.gameOver ? "Score so far - " + scene_.score : scene_.score);
    }
    while (true) {
        const auto request =
            askUntilRead(promptFor(), scene_.company ? Answer::LIVE : Answer::WORD,
                         [&](const std::string& answer) { return readRequest(answer); });
        if (request && request->command == Command::PASTE)
            return {Command::PASTE, 0, prompter_.readPaste()};
        if (request && (request->command == Command::HINT || request->command == Command::WHY)) {
            scene_.marked.words.clear();  // so that the same answer is given again
        }
        if (request) return *request;
        showHelp();
    }
}

/// Nothing if the person asks for help.
std::optional<Request> PlainView::readRequest(const std::string& answer) const {
    const auto [word, rest] = splitAnswer(answer);
    if (isAnyOf(word, {"help", "?"})) return std::nullopt;
    for (const Command command : scene_.commands) {
        if (command != Command::DROP && word == nameOf(command).word &&
            (takesText(word) || rest.empty())) {
            return Request{command, 0, rest};
        }
    }
    if (scene_.offers(Command::ACCEPT) && isAnyOf(word, {"y", "yes", "n", "no"})) {
        return Request{word.starts_with('y') ? Command::ACCEPT : Command::DECLINE};
    }
    const bool isYesOrNo = scene_.onEnter && isAnyOf(word, {"", "y", "yes", "n", "no"});
    if (scene_.offers(Command::DROP) && !isYesOrNo)
        return Request{Command::DROP, readColumn(answer)};
    if (scene_.company && !scene_.gameOver)
        throw BadInput("it is not your turn; help lists what you can do meanwhile");

    if (answer.empty()) return Request{scene_.onEnter.value_or(Command::QUIT)};
    if (isAnyOf(word, {"y", "yes"})) return Request{scene_.onEnter.value_or(Command::AGAIN)};
    if (isAnyOf(word, {"n", "no"})) return Request{Command::QUIT};
    const std::string over = scene_.gameOver ? "the game is over, and " : "";
    throw BadInput(over + inQuotes(answer) + " is not one of the answers; help lists them");
}

int PlainView::readColumn(const std::string& answer) const {
    const Notation& notation = scene_.notation;
    if (answer.empty()) {
        throw BadInput("that line is empty; type a column or a command");
    }
    if (allDigits(answer) || (notation.usesLetters() && answer.size() == 1)) {
        return notation.readColumn(answer);
    }
    throw BadInput(fmt::format("{} is not a column ({}) or a command", inQuotes(answer),
                               notation.columnRange()));
}

void PlainView::showHelp() {
    for (const Command command : scene_.commands) {
        std::string word(nameOf(command).word);
        if (command == Command::DROP) word = scene_.notation.columnRange();
        if (command == Command::SAVE || command == Command::LOAD) word += " FILE";
        if (command == Command::SAY) word += " TEXT";
        say(fmt::format("  {:10} {}", word, scene_.meaningOf(command)));
    }
}

void PlainView::refuseColumn(const Board& board, int column) {
    say(fmt::format("Sorry, {}.", scene_.notation.whyIllegal(board, column)));
}

int PlainView::choose(const Menu& menu) {
    scene_ = {analysisBoard(), Notation{}};
    talkShown_ = 0;
    if (menu.untilNews) waitForNews(menu);
    say('\n' + menu.title);
    if (!menu.sections.empty()) console_.out << '\n' << drawSections(menu.sections);
    int count = 0;
    for (const Menu::Item& item : menu.items) {
        const std::string name =
            item.command ? std::string(1, nameOf(*item.command).key) : std::to_string(++count);
        say(fmt::format("{:>3}  {}{}", name, item.label,
                        item.detail.empty() ? "" : " (" + item.detail + ")"));
    }
    const auto read = [&](const std::string& answer) {
        for (int i = count; i < std::ssize(menu.items); ++i) {
            const CommandName& name = nameOf(menu.items[i].command.value());
            const std::string label = lowerCase(menu.items[i].label);
            const std::string typed = lowerCase(answer);
            if (isAnyOf(typed, {name.word, {&name.key, 1}, label}) || label == "the " + typed)
                return i;
        }
        return readInteger(answer, 1, count, "the answer") - 1;
    };
    const std::string usual =
        menu.preselected < count
            ? std::to_string(menu.preselected + 1)
            : std::string(1, nameOf(menu.items.at(menu.preselected).command.value()).key);
    return read(ask({fmt::format("Choose (1-{})", count), usual, read}));
}

std::string PlainView::ask(const Question& question) {
    const std::string hint = question.fallback.empty() ? "" : " [" + question.fallback + "]";
    const Answer kind = question.freeText ? Answer::FREE_TEXT : Answer::WORD;
    return askUntilRead(question.prompt + hint, kind, [&](const std::string& typed) {
        std::string answer = typed.empty() ? question.fallback : typed;
        if (answer.empty()) {
            throw BadInput("that line is empty, and an answer is needed");
        }
        if (question.check) question.check(answer);
        return answer;
    });
}

void PlainView::runWork(const std::string& label, SearchLimits limits, const Work& work) {
    if (!console_.out.flush()) throw Interrupted({Command::QUIT});
    ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
    limits = progress.following(label, std::move(limits));
    // To a friend, a long silence would look like a dropped connection.
    limits.onProgress = [this, show = limits.onProgress](const SearchProgress& soFar) {
        show(soFar);
        if (std::this_thread::get_id() == viewsThread_) serveBackground();
    };
    work(limits);
}

void PlainView::showTalk(const Company& company) {
    const std::size_t fresh = company.talkCount - std::exchange(talkShown_, company.talkCount);
    const std::vector<std::string>& talk = company.talk;
    for (std::size_t i = talk.size() - std::min(fresh, talk.size()); i < talk.size(); ++i)
        say(talk[i]);
}

/// A script cannot see whose turn it is. So its columns wait for its turn, and its end for a move
/// that is on the way.
bool PlainView::comesTooEarly(const std::optional<TextLine>& line) const {
    if (console_.inIsTerminal) return false;
    const std::string word = line ? lowerCase(trimmed(withoutComment(line->text))) : "";
    if (asksToQuit(word) || word == "menu") return false;
    if (inLobby_) return true;
    if (!line) return scene_.company->moveExpected;
    if (word == nameOf(Command::AGAIN).word)
        return !scene_.offers(Command::AGAIN) && !scene_.offers(Command::DROP);
    const bool isColumn =
        allDigits(word) || (scene_.notation.usesLetters() && word.size() == 1 && allLetters(word));
    return isColumn &&
           (scene_.gameOver ? scene_.company->rematchExpected : !scene_.offers(Command::DROP));
}

void PlainView::waitForNews(const Menu& menu) {
    say('\n' + menu.title);
    for (const Section& section : menu.sections) {
        for (const std::string& line : section.lines) say(line);
    }
    inLobby_ = true;
    const Request request = orInterruption([&] {
        const auto asksForMenu = [](const std::string& word) { return lowerCase(word) == "menu"; };
        while (!askUntilRead("Waiting (menu or quit)", Answer::LIVE, asksForMenu)) continue;
        return Request{Command::MENU};
    });
    inLobby_ = false;
    throw Interrupted(request);
}

}  // namespace connect4
