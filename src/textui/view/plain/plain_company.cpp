// The plain view while a friend is at another terminal: it waits for them and for a line at once.

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "board/text/words.hpp"
#include "textui/view/plain/plain_view.hpp"

namespace connect4 {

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
    if (word == "q" || word == "quit" || word == "exit" || word == "menu") return false;
    if (inLobby_) return true;
    if (!line) return scene_.company->moveExpected;
    const bool isColumn =
        allDigits(word) || (scene_.notation.usesLetters() && word.size() == 1 && allLetters(word));
    return isColumn && !scene_.gameOver && !scene_.offers(Command::DROP);
}

std::optional<TextLine> PlainView::nextLine(Answer kind) {
    while (hasBackground()) {
        if (kind == Answer::LIVE && takeNews()) {
            console_.out << '\n';
            throw Interrupted({Command::NEWS});
        }
        if (!held_ && reader_.hasLine()) held_ = reader_.next();
        const bool hasInput = held_ || reader_.hasEnded();
        if (hasInput && (kind != Answer::LIVE || !comesTooEarly(held_))) break;
        Wakers wakers = backgroundWakers();
        wakers.descriptors.push_back({hasInput ? -1 : STDIN_FILENO, POLLIN, 0});
        wakers.sleep();
        if ((wakers.descriptors.back().revents & (POLLERR | POLLNVAL)) != 0) break;
        serveBackground();
    }
    return held_ ? std::exchange(held_, std::nullopt) : reader_.next();
}

void PlainView::waitForNews(const Menu& menu) {
    say('\n' + menu.title);
    for (const Section& section : menu.sections) {
        for (const std::string& line : section.lines) say(line);
    }
    inLobby_ = true;
    const Request request = orInterruption([&] {
        while (true) {
            console_.out << "Waiting (menu or quit): " << std::flush;
            const std::optional<TextLine> line =
                console_.out ? nextLine(Answer::LIVE) : std::nullopt;
            const std::string word = line ? lowerCase(line->text) : "quit";
            if (word == "q" || word == "quit" || word == "exit") return Request{Command::QUIT};
            if (word == "menu") return Request{Command::MENU};
        }
    });
    inLobby_ = false;
    throw Interrupted(request);
}

}  // namespace connect4
