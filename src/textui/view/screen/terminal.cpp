// The only file that includes curses.

#include "textui/view/screen/terminal.hpp"

#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <clocale>
#include <cstdlib>

#include "board/text/words.hpp"
#include "textui/view/screen/keys.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

namespace connect4::screen {
namespace {

struct Shade {
    short of256;
    short of8;
};

/// In the order of Ink. Each is plain to see on a dark terminal and on a light one.
constexpr auto SHADES = std::to_array<Shade>({{-1, -1},
                                              {26, COLOR_BLUE},
                                              {153, COLOR_WHITE},
                                              {160, COLOR_RED},
                                              {234, COLOR_BLACK},
                                              {231, COLOR_WHITE},
                                              {220, COLOR_YELLOW},
                                              {34, COLOR_GREEN},
                                              {244, -1}});

/// MUTED is never a paper, which keeps the pairs within the 64 of an 8-colour terminal.
short pairOf(Ink ink, Ink paper, int colours) {
    if (ink == Ink::MUTED) return colours > 8 ? 64 : 0;
    return static_cast<short>(8 * static_cast<int>(paper) + static_cast<int>(ink));
}

int setUpColours() {
    if (!colourIsWelcome() || start_color() == ERR || COLORS < 8 || COLOR_PAIRS < 64) return 0;
    use_default_colors();
    const int colours = COLORS == 256 && COLOR_PAIRS > 64 ? 256 : 8;
    const auto shade = [&](std::size_t i) {
        return colours > 8 ? SHADES.at(i).of256 : SHADES.at(i).of8;
    };
    for (short pair = 1; pair < 64; ++pair) init_pair(pair, shade(pair % 8), shade(pair / 8));
    if (colours > 8) init_pair(pairOf(Ink::MUTED, Ink::DEFAULT, colours), SHADES.back().of256, -1);
    return colours;
}

/// Asks the terminal database a question before curses has started.
template <class Ask>
bool terminalSays(Ask ask) {
    int error = 0;
    TERMINAL* before = cur_term;
    if (setupterm(nullptr, STDOUT_FILENO, &error) != OK) return false;
    const bool answer = ask();
    if (cur_term != before) del_curterm(set_curterm(before));
    return answer;
}

void fitWindow() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0) {
        resize_term(window.ws_row, window.ws_col);
    }
    clearok(curscr, true);
}

Event keyEvent(char32_t key) {
    return {Event::Kind::KEY, key};
}

/// Reads a click in either of the two encodings; curses knows only the one in its database, and
/// loses a press whose release comes in the same read. Other sequences that curses did not know
/// are swallowed, since their digits would drop discs.
Event readEscapeSequence() {
    const int introducer = wgetch(stdscr);
    if (introducer != '[' && introducer != 'O') {
        if (introducer != ERR) ungetch(introducer);
        return keyEvent(ESCAPE);
    }
    std::string parameters;
    int last = wgetch(stdscr);
    for (; last >= ' ' && last < '@'; last = wgetch(stdscr)) parameters += static_cast<char>(last);
    if (last >= 'A' && last <= 'D') {
        return keyEvent(std::array{UP, DOWN, RIGHT, LEFT}.at(last - 'A'));
    }
    if (last != 'M') return {};
    if (parameters.empty()) {
        const std::array bytes{wgetch(stdscr), wgetch(stdscr), wgetch(stdscr)};
        return bytes[0] == ' ' ? Event{Event::Kind::CLICK, 0, {bytes[1] - '!', bytes[2] - '!'}}
                               : Event{};
    }
    const std::vector<std::string_view> numbers = split(parameters, "<;");
    if (numbers.size() != 3 || numbers[0] != "0") return {};
    const auto place = [&](int i) {
        return parseInteger<std::int16_t>(numbers[i]).value_or(0) - 1;
    };
    return {Event::Kind::CLICK, 0, {place(1), place(2)}};
}

/// Curses' own decoder would swallow the keys that follow a stray byte.
Event readCharacter(int firstByte) {
    std::string bytes(1, static_cast<char>(firstByte));
    for (int more = std::countl_one(static_cast<unsigned char>(firstByte)) - 1; more > 0; --more) {
        const int next = wgetch(stdscr);
        if (next < 0x80 || next >= 0xC0) {
            if (next != ERR) ungetch(next);
            return {};
        }
        bytes += static_cast<char>(next);
    }
    std::string_view text = bytes;
    const char32_t character = takeCharacter(text);
    return character == STRAY_BYTE + firstByte ? Event{} : keyEvent(character);
}

std::optional<Event> readInput() {
    constexpr int CONTROL_L = 0x0C;
    const int key = wgetch(stdscr);
    switch (key) {
        case ERR: return std::nullopt;
        case ESCAPE: return readEscapeSequence();
        case CONTROL_L: fitWindow(); return Event{};
        case KEY_LEFT: return keyEvent(LEFT);
        case KEY_RIGHT: return keyEvent(RIGHT);
        case KEY_UP: return keyEvent(UP);
        case KEY_DOWN: return keyEvent(DOWN);
        case KEY_PPAGE: return keyEvent(PAGE_UP);
        case KEY_NPAGE: return keyEvent(PAGE_DOWN);
        case '\r':
        case KEY_ENTER: return keyEvent(ENTER);
        case '\b':
        case KEY_BACKSPACE: return keyEvent(BACKSPACE);
        default: return key < KEY_MIN - 1 ? readCharacter(key) : Event{};
    }
}

}  // namespace

bool colourIsWelcome() {
    const char* refusal = std::getenv("NO_COLOR");
    return (refusal == nullptr || *refusal == '\0') &&
           terminalSays([] { return tigetnum("colors") >= 8; });
}

std::unique_ptr<Terminal> Terminal::open() {
    if (!terminalSays([] { return tigetstr("cup") != nullptr; })) return nullptr;
    std::unique_ptr<Terminal> terminal(new Terminal);
    return terminal->screen_ != nullptr ? std::move(terminal) : nullptr;
}

Terminal::Terminal() : signals_([] { endwin(); }) {
    std::setlocale(LC_CTYPE, "");
    screen_ = newterm(nullptr, stdout, stdin);
    if (screen_ == nullptr) return;
    // The fonts of the Linux console lack most of the block characters.
    const bool hasBlocks = std::string_view(termname()) != "linux";
    look_ = {hasBlocks && std::string_view(nl_langinfo(CODESET)) == "UTF-8", setUpColours()};
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    set_escdelay(25);
    curs_set(0);
    mousemask(BUTTON1_PRESSED, nullptr);
    keyok(KEY_MOUSE, false);  // readEscapeSequence() reads the clicks
    fitWindow();
}

Terminal::~Terminal() {
    if (screen_ == nullptr) return;
    flushinp();  // or clicks that were never read would reach the shell
    endwin();
    delscreen(static_cast<SCREEN*>(screen_));
}

Size Terminal::size() {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::draw(const Canvas& canvas) const {
    for (int y = 0; y < canvas.size().height; ++y) {
        std::vector<cchar_t> row(canvas.size().width);
        for (int x = 0; x < canvas.size().width; ++x) {
            const auto& [glyph, style] = canvas.at({x, y});
            const std::array<wchar_t, 2> text{
                glyph < 0x80 || look_.unicode ? static_cast<wchar_t>(glyph) : L'?'};
            // With 8 colours, bold black is grey.
            const bool bold = style.bold && (look_.colours != 8 || style.ink != Ink::BLACK);
            const short pair =
                look_.colours > 0 ? pairOf(style.ink, style.paper, look_.colours) : short{0};
            setcchar(&row[x], text.data(), (bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0),
                     pair, nullptr);
        }
        mvwadd_wchnstr(stdscr, y, 0, row.data(), static_cast<int>(row.size()));
    }
    wrefresh(stdscr);
}

Event Terminal::wait(std::optional<std::chrono::milliseconds> timeout, bool readKeys) {
    if (Signals::endSignal() != 0) return {Event::Kind::CLOSED};
    if (Signals::takeSuspend()) {
        endwin();
        Signals::suspend();
        wrefresh(stdscr);
        fitWindow();
        return {};
    }
    if (Signals::takeResize()) {
        fitWindow();
        return {};
    }
    if (const std::optional<Event> event = readKeys ? readInput() : std::nullopt) return *event;

    std::array<pollfd, 2> sources{{{Signals::descriptor(), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}}};
    poll(sources.data(), readKeys ? 2 : 1, timeout ? static_cast<int>(timeout->count()) : -1);
    Signals::drain();
    const bool hungUp = (sources[1].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    return {hungUp ? Event::Kind::CLOSED : Event::Kind::NOTHING};
}

}  // namespace connect4::screen
