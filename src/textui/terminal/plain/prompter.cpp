#include "textui/terminal/plain/prompter.hpp"

#include <unistd.h>

#include <utility>

#include "textui/terminal/action.hpp"
#include "textui/text.hpp"

namespace connect4 {

bool isComment(std::string_view text) {
    return text.starts_with('#') && trimmed(text.substr(0, text.find_first_of(" \t")), "#").empty();
}

std::string_view unwrapped(std::string_view line) {
    return trimmed(line, " \t,;\"'");
}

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

std::string Prompter::read(const std::string& prompt, const Wait& wait) {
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

std::optional<TextLine> Prompter::nextLine(const Wait& wait) {
    while (wait.task != nullptr) {
        if (wait.takesNews && wait.task->takeNews()) throw Interrupted({actions::NEWS});
        if (!held_ && reader_.hasLine()) held_ = reader_.next();
        const bool hasInput = held_ || reader_.hasEnded();
        if (hasInput && !(wait.takesNews && isTooEarly(*wait.task))) break;
        PollSet set = wait.task->pollSet();
        set.descriptors.push_back({hasInput ? -1 : STDIN_FILENO, POLLIN, 0});
        set.sleep();
        if ((set.descriptors.back().revents & (POLLERR | POLLNVAL)) != 0) break;
        wait.task->serve();
    }
    return held_ ? std::exchange(held_, std::nullopt) : reader_.next();
}

bool Prompter::isTooEarly(const BackgroundTask& task) const {
    if (console_.inIsTerminal) return false;
    if (!held_) return task.isTooEarly(std::nullopt);
    const std::string answer = lowerCase(cleanAnswer(held_->text));
    return !asksToQuit(answer) && answer != actions::MAIN_MENU.word && task.isTooEarly(answer);
}

std::string Prompter::readPaste() {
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

}  // namespace connect4
