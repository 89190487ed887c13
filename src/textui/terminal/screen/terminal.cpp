// Curses and signals. No other file includes curses.

#include "textui/terminal/screen/terminal.hpp"

#include <fcntl.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cwchar>
#include <map>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "textui/text.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

namespace connect4::screen {
namespace {

/// Asks the terminal to report clicks, in their newer encoding, and to mark pasted text.
constexpr std::string_view REPORTS_ON = "\x1b[?1000h\x1b[?1006h\x1b[?2004h";
constexpr std::string_view REPORTS_OFF = "\x1b[?2004l\x1b[?1006l\x1b[?1000l";

constexpr std::array ENDING_SIGNALS{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

SCREEN* cursesScreen = nullptr;
// A signal handler can reach nothing but globals.
std::array<std::atomic<bool>, NSIG> hasArrived;
std::array<int, 2> wakePipe;
std::atomic<bool> onScreen = false;
termios shellModes;
std::string leavingCodes;

/// Curses knows colours only in numbered pairs, and may have just 64. Few are used, so each gets
/// its number when it is first needed.
short pairOf(const Style& style, int colours) {
    static std::map<std::pair<short, short>, short> pairs;
    const auto shadeOf = [&](Colour colour) { return colours > 8 ? colour.of256 : colour.of8; };
    const std::pair shades(shadeOf(style.foreground), shadeOf(style.background));
    const auto [pair, isNew] = pairs.try_emplace(shades, static_cast<short>(pairs.size() + 1));
    if (isNew) init_pair(pair->second, shades.first, shades.second);
    return pair->second;
}

int setUpColours() {
    if (!colourIsWelcome() || start_color() == ERR || COLORS < 8 || COLOR_PAIRS < 64) return 0;
    use_default_colors();
    return COLORS == 256 ? 256 : 8;
}

/// Adds a cell to a row for curses, which takes one entry for both cells of a wide character.
void addCell(std::vector<cchar_t>& row, const Cell& cell, int width, int colours) {
    const Style& style = cell.style;
    // With 8 colours bold means brighter, which would change the colour of a disc.
    const bool bold = style.bold && (colours != 8 || style.background == Colour{});
    const attr_t attributes = (bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0);
    const short pair = colours > 0 ? pairOf(style, colours) : short{0};
    std::wstring text(1, static_cast<wchar_t>(cell.glyph));
    for (const char32_t accent : cell.accents.substr(0, CCHARW_MAX - 1)) {
        text += static_cast<wchar_t>(accent);
    }
    // A character whose width the C library does not know would push the rest of the row aside.
    const bool isKnown = wcwidth(text.front()) == width;
    for (int i = 0; i < (isKnown ? 1 : width); ++i) {
        setcchar(&row.emplace_back(), isKnown ? text.c_str() : L"?", attributes, pair, nullptr);
    }
}

std::string inBase64(std::string_view text) {
    constexpr std::string_view DIGITS =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string coded;
    for (std::size_t at = 0; at < text.size(); at += 3) {
        const std::string_view group = text.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            coded += i <= group.size() ? DIGITS[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return coded;
}

/// Asks the terminal database a question before curses has started.
template <class Ask>
bool terminalSays(const char* name, Ask ask) {
    int error = 0;
    TERMINAL* before = cur_term;
    if (setupterm(name, STDOUT_FILENO, &error) != OK) return false;
    const bool answer = ask();
    if (cur_term != before) del_curterm(set_curterm(before));
    return answer;
}

/// Over ssh, the far end often has no entry for a newer terminal such as xterm-kitty.
const char* terminalName() {
    const char* name = std::getenv("TERM");
    const bool isXterm = name != nullptr && std::string_view(name).starts_with("xterm-");
    return isXterm && !terminalSays(name, [] { return true; }) ? "xterm-256color" : name;
}

void sendCodes(std::string_view codes) {
    // If the terminal has gone, there is nobody to tell.
    [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, codes.data(), codes.size());
}

void fitWindow() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0) {
        resize_term(window.ws_row, window.ws_col);
    }
    clearok(curscr, true);
}

/// After endwin(), a refresh brings back all the modes that curses knows of.
void enterScreen() {
    onScreen = true;
    sendCodes(REPORTS_ON);
    wrefresh(stdscr);
}

/// Whether another job has the terminal.
bool inBackground() {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/// Makes only the calls that a signal handler may. In the background the modes are the shell's,
/// and setting them would stop the process.
void abandonScreen() {
    if (!onScreen.exchange(false)) return;
    sendCodes(leavingCodes);
    if (!inBackground()) tcsetattr(STDIN_FILENO, TCSAFLUSH, &shellModes);
}

void leaveScreen() {
    if (inBackground()) abandonScreen();
    if (!onScreen) return;
    sendCodes(REPORTS_OFF);
    flushinp();  // or clicks that were never read would reach the shell
    endwin();
    onScreen = false;
}

void noteSignal(int signal) {
    const int savedErrno = errno;
    hasArrived[signal] = true;
    Terminal::wake();
    errno = savedErrno;
}

void crash(int signal) {
    std::signal(signal, SIG_DFL);
    abandonScreen();
    std::raise(signal);
}

void handleSignals(void (*ordinary)(int), void (*fatal)(int)) {
    for (const int signal : ENDING_SIGNALS) std::signal(signal, ordinary);
    for (const int signal : {SIGWINCH, SIGCONT, SIGTSTP}) std::signal(signal, ordinary);
    for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) std::signal(signal, fatal);
}

/// Stops the process as Ctrl-Z would have, and returns when it is continued.
void suspend() {
    if (Terminal::endSignal() != 0) return;
    std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    std::signal(SIGTSTP, noteSignal);
}

/// Returns whether the screen must be drawn again.
bool obeySignals() {
    const bool mustStop = hasArrived[SIGTSTP].exchange(false);
    // SIGSTOP gives no warning, so after any SIGCONT the shell may have had the terminal.
    const bool leaves = mustStop || hasArrived[SIGCONT];
    if (leaves) leaveScreen();
    if (mustStop) suspend();
    while (leaves && inBackground() && Terminal::endSignal() == 0) {
        // `kill %1` sends SIGTERM with SIGCONT, and another thread needs time to note it.
        PollSet{{}, std::chrono::milliseconds{200}}.sleep();
        if (inBackground()) suspend();
    }
    if (Terminal::endSignal() != 0) throw Interrupted({actions::QUIT});
    if (!leaves && !hasArrived[SIGWINCH].exchange(false)) return false;
    if (leaves) {
        hasArrived[SIGCONT] = false;
        if (!isendwin()) endwin();  // curses knows nothing of abandonScreen()
        enterScreen();
    }
    fitWindow();
    return true;
}

std::optional<char> readByte(std::chrono::milliseconds wait) {
    const auto end = std::chrono::steady_clock::now() + wait;
    while (Terminal::endSignal() == 0) {
        if (isReadable(STDIN_FILENO)) {
            char byte = 0;
            const ssize_t count = read(STDIN_FILENO, &byte, 1);
            if (count == 1) return byte;
            if (count == 0 || (errno != EINTR && errno != EAGAIN)) break;
        }
        if (std::chrono::steady_clock::now() >= end) return std::nullopt;
        PollSet{{{STDIN_FILENO, POLLIN, 0}}, std::chrono::milliseconds{10}}.sleep();
    }
    throw Interrupted({actions::QUIT});
}

std::chrono::milliseconds escapeDelay() {
    const char* setting = std::getenv("ESCDELAY");
    return std::chrono::milliseconds(parseInteger<int>(setting ? setting : "").value_or(50));
}

}  // namespace

bool colourIsWelcome() {
    const char* refusal = std::getenv("NO_COLOR");
    return (refusal == nullptr || *refusal == '\0') &&
           terminalSays(terminalName(), [] { return tigetnum("colors") >= 8; });
}

bool Terminal::isUsable() {
    return terminalSays(terminalName(), [] {
        const char* moveCursor = tigetstr("cup");
        return moveCursor != nullptr && std::string_view(moveCursor).starts_with("\x1b[");
    });
}

Terminal::Terminal() : decoder_(readByte, escapeDelay()) {
    // A job that starts in the background stops here, where signals can still end it.
    tcdrain(STDOUT_FILENO);
    tcgetattr(STDIN_FILENO, &shellModes);
    std::setlocale(LC_CTYPE, "");
    if (pipe(wakePipe.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    for (const int end : wakePipe) {
        fcntl(end, F_SETFL, O_NONBLOCK);
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    // Before curses starts, or it takes over Ctrl-Z and ignores it while it draws.
    handleSignals(noteSignal, crash);
    cursesScreen = newterm(terminalName(), stdout, stdin);
    if (cursesScreen == nullptr) throw std::runtime_error("cannot use the screen; try --plain");
    leavingCodes = REPORTS_OFF;
    for (const char* capability : {"sgr0", "cnorm", "rmcup"}) {
        tputs(tigetstr(capability), 1, [](int byte) {
            leavingCodes += static_cast<char>(byte);
            return byte;
        });
    }

    // The fonts of the Linux console lack most of the block characters.
    const bool hasBlocks = std::string_view(termname()) != "linux";
    look_ = {hasBlocks && std::string_view(nl_langinfo(CODESET)) == "UTF-8", setUpColours()};
    cbreak();
    noecho();
    typeahead(-1);
    curs_set(0);
    enterScreen();
    fitWindow();
}

Terminal::~Terminal() {
    leaveScreen();
    delscreen(cursesScreen);
    handleSignals(SIG_DFL, SIG_DFL);
    for (const int end : wakePipe) close(end);
}

void Terminal::copyToClipboard(std::string_view text) {
    // The Linux console would print the request.
    if (std::string_view(termname()).starts_with("linux")) return;
    sendCodes("\x1b]52;c;" + inBase64(text) + '\a');
}

Size Terminal::size() {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::draw(const Canvas& canvas) {
    // After a SIGSTOP the shell may have the terminal, until wait() has taken it back.
    if (!onScreen || hasArrived[SIGCONT]) return;
    const Size size = canvas.size();
    for (int y = 0; y < size.height; ++y) {
        std::vector<cchar_t> row;
        for (int x = 0, width = 1; x < size.width; x += width) {
            width = x + 1 < size.width && canvas.at({x + 1, y}).glyph == Cell::CONTINUATION ? 2 : 1;
            addCell(row, canvas.at({x, y}), width, canvas.look().colours);
        }
        mvwadd_wchnstr(stdscr, y, 0, row.data(), static_cast<int>(row.size()));
    }
    wrefresh(stdscr);
}

Event Terminal::wait(PollSet others, bool readKeys, bool maySuspend) {
    if (!maySuspend && hasArrived[SIGTSTP].exchange(false)) return {CONTROL_Z};
    if (obeySignals()) return {};
    if (const std::optional<Event> event = readKeys ? decoder_.next() : std::nullopt) {
        if (event->key == CONTROL_L) fitWindow();
        return *event;
    }
    others.descriptors.push_back({wakePipe[0], POLLIN, 0});
    others.descriptors.push_back({readKeys ? STDIN_FILENO : -1, POLLIN, 0});
    others.sleep();
    std::array<char, 256> wakeUps{};
    [[maybe_unused]] const ssize_t count = read(wakePipe[0], wakeUps.data(), wakeUps.size());
    return {};
}

void Terminal::wake() {
    // If the pipe is full, the sleep is about to end anyway.
    [[maybe_unused]] const ssize_t written = write(wakePipe[1], "", 1);
}

int Terminal::endSignal() {
    for (const int signal : ENDING_SIGNALS) {
        if (hasArrived[signal]) return signal;
    }
    return 0;
}

}  // namespace connect4::screen
