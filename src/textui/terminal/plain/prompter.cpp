#include "textui/terminal/plain/prompter.hpp"

#include <unistd.h>

#include <algorithm>

#include "textui/text.hpp"
#include "textui/terminal/action.hpp"

namespace connect4 {
namespace {

/// The line without what an editor or a spreadsheet may have put around it.
std::string_view unwrapped(std::string_view line) {
    return trimmed(line, " \t,;\"'");
}

/// Where a name may stand, "# one" is a comment and "#1.c4" is not.
bool isCommentAndNoName(std::string_view text) {
    return text.starts_with('#') && trimmed(splitAnswer(text).first, "#").empty();
}

/// The unwrapped line without its comment, unless that is part of a file name. Chat stays whole.
std::string cleaned(std::string_view line) {
    if (splitAnswer(line).first == nameOf(Command::SAY).word) return std::string(line);
    const auto [word, rest] = splitAnswer(unwrapped(line));
    if (takesText(word) && !isCommentAndNoName(rest)) return std::string(unwrapped(line));
    std::string_view answer = unwrapped(withoutComment(line));
    if (answer.ends_with(".0") && allDigits(answer.substr(0, answer.size() - 2))) {
        answer.remove_suffix(2);
    }
    return std::string(answer);
}

}  // namespace

bool takesText(const std::string& word) {
    return word == nameOf(Command::SAVE).word || word == nameOf(Command::LOAD).word ||
           word == nameOf(Command::SAY).word;
}

std::pair<std::string, std::string> splitAnswer(std::string_view answer) {
    const std::size_t space = std::min(answer.find_first_of(" \t"), answer.size());
    return {lowerCase(answer.substr(0, space)), std::string(trimmed(answer.substr(space)))};
}

std::string Prompter::read(const std::string& prompt, Answer kind, Background* background,
                           const IsEarly& isEarly) {
    const auto isComment = [&](const std::string& text) {
        return kind == Answer::FREE_TEXT ? isCommentAndNoName(text) : text.starts_with('#');
    };
    console_.out << prompt << ": " << std::flush;
    std::optional<TextLine> line =
        console_.out ? nextLine(kind, background, isEarly) : std::nullopt;
    while (line && isComment(line->text)) line = nextLine(kind, background, isEarly);
    // A terminal echoes the newline of an answer. Without one, the next line would not start
    // afresh.
    if (!line || !console_.atTerminal()) console_.out << '\n';
    if (!line) throw Interrupted({Command::QUIT});
    if (line->tooLong) throw BadInput(LineReader::tooLongMessage());
    return kind == Answer::FREE_TEXT ? std::string(unwrapped(line->text)) : cleaned(line->text);
}

std::optional<TextLine> Prompter::nextLine(Answer kind, Background* background,
                                           const IsEarly& isEarly) {
    while (background != nullptr) {
        if (kind == Answer::LIVE && background->takeNews()) {
            console_.out << '\n';
            throw Interrupted({Command::NEWS});
        }
        if (!held_ && reader_.hasLine()) held_ = reader_.next();
        const bool hasInput = held_ || reader_.hasEnded();
        if (hasInput && (kind != Answer::LIVE || !isEarly(held_))) break;
        PollSet wakers = background->wakers();
        wakers.descriptors.push_back({hasInput ? -1 : STDIN_FILENO, POLLIN, 0});
        wakers.sleep();
        if ((wakers.descriptors.back().revents & (POLLERR | POLLNVAL)) != 0) break;
        background->serve();
    }
    return held_ ? std::exchange(held_, std::nullopt) : reader_.next();
}

std::string Prompter::readPaste() {
    console_.out << "Paste a position or a game, and end with an empty line:\n" << std::flush;
    std::string text;
    for (auto line = reader_.next(); line && (!line->text.empty() || line->tooLong);
         line = reader_.next()) {
        if (text.size() <= MAX_FILE_BYTES)
            text +=
                (line->tooLong ? std::string(LineReader::MAX_LINE_BYTES + 1, '?') : line->text) +
                '\n';
    }
    return text;
}

}  // namespace connect4
