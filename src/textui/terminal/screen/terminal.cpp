// The only file that includes curses.

#include "textui/terminal/screen/terminal.hpp"

#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "textui/terminal/screen/keys.hpp"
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

using std::chrono::milliseconds;

/// Reads standard input into a decoder, and keeps the time for it. It never waits.
class Keyboard {
public:
    explicit Keyboard(InputDecoder::KnownKeys known) : decoder_(std::move(known)) {
        // The same setting as in curses.
        const char* setting = std::getenv("ESCDELAY");
        const int delay = parseInteger<int>(setting == nullptr ? "" : setting).value_or(-1);
        if (delay >= 0) escapeDelay_ = milliseconds(delay);
    }

    std::optional<Event> read() {
        if (std::optional<Event> event = decoder_.next()) return event;
        if (!isReadable(STDIN_FILENO)) {
            if (timeLeft() == milliseconds(0)) return decoder_.giveUp();
            return std::nullopt;
        }
        std::array<char, 4096> bytes{};
        const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count < 0 && (errno == EINTR || errno == EAGAIN)) return std::nullopt;
        if (count <= 0) return Event{Event::Kind::CLOSED};
        lastInput_ = std::chrono::steady_clock::now();
        decoder_.feed({bytes.data(), static_cast<std::size_t>(count)});
        return decoder_.next();
    }

    /// How soon read() may have an event even if no more input comes.
    std::optional<milliseconds> timeLeft() const {
        const std::optional<milliseconds> timeout = decoder_.timeout(escapeDelay_);
        if (!timeout) return std::nullopt;
        const auto left = lastInput_ + *timeout - std::chrono::steady_clock::now();
        return std::max(std::chrono::ceil<milliseconds>(left), milliseconds(0));
    }

private:
    InputDecoder decoder_;
    milliseconds escapeDelay_{50};
    std::chrono::steady_clock::time_point lastInput_;
};

// Like curses' own state, these belong to the one open terminal. The crash handler reads the last
// three.
std::optional<Keyboard> keyboard;
std::map<std::pair<short, short>, short> pairs;
bool hasReports = false;
std::atomic<bool> onScreen = false;
termios shellModes;
std::string leavingCodes;

struct Shade {
    short of256;
    short of8;
};

/// In the order of Colour. Red is much brighter than Black, so that they differ even to someone who
/// cannot tell red from green. Each colour of text can be read on a dark terminal and a light one.
constexpr auto SHADES = std::to_array<Shade>({
    {-1, -1},              // DEFAULT
    {153, COLOR_WHITE},    // BOARD
    {67, COLOR_BLUE},      // EMPTY_SQUARE
    {24, COLOR_BLUE},      // LABEL
    {229, COLOR_YELLOW},   // HIGHLIGHT
    {231, COLOR_CYAN},     // SELECTION
    {160, COLOR_RED},      // RED
    {233, COLOR_BLACK},    // BLACK
    {217, COLOR_RED},      // PALE_RED
    {247, COLOR_BLACK},    // PALE_BLACK
    {231, COLOR_WHITE},    // WHITE
    {244, -1},             // MUTED
    {32, -1},              // ACCENT
    {35, COLOR_GREEN},     // GOOD
    {136, -1},             // DOUBTFUL
    {166, COLOR_MAGENTA},  // BAD
    {163, COLOR_MAGENTA}   // VERY_BAD
});

/// Curses knows colours only in numbered pairs, and may have just 64. Few are used, so each gets
/// its number when it is first needed.
short pairOf(const Style& style, int colours) {
    const auto shadeOf = [&](Colour colour) {
        const Shade& shade = SHADES.at(static_cast<std::size_t>(colour));
        return colours > 8 ? shade.of256 : shade.of8;
    };
    const std::pair shades(shadeOf(style.foreground), shadeOf(style.background));
    const auto [pair, isNew] = pairs.try_emplace(shades, static_cast<short>(pairs.size() + 1));
    if (isNew) init_pair(pair->second, shades.first, shades.second);
    return pair->second;
}

int setUpColours() {
    if (!colourIsWelcome() || start_color() == ERR || COLORS < 8 || COLOR_PAIRS < 64) return 0;
    use_default_colors();
    pairs.clear();
    return COLORS == 256 ? 256 : 8;
}

/// Adds a cell to a row for curses, which takes one entry for both cells of a wide character.
void addCell(std::vector<cchar_t>& row, const Cell& cell, int width, int colours) {
    const Style& style = cell.style;
    // With 8 colours bold means brighter, which would change the colour of a disc.
    const bool bold = style.bold && (colours != 8 || style.background == Colour::DEFAULT);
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

InputDecoder::KnownKeys knownKeys() {
    const std::map<int, char32_t> meanings{{KEY_LEFT, LEFT},     {KEY_RIGHT, RIGHT},
                                           {KEY_UP, UP},         {KEY_DOWN, DOWN},
                                           {KEY_PPAGE, PAGE_UP}, {KEY_NPAGE, PAGE_DOWN},
                                           {KEY_ENTER, ENTER},   {KEY_BACKSPACE, BACKSPACE}};
    InputDecoder::KnownKeys known;
    for (int code = KEY_MIN; code < KEY_MOUSE; ++code) {
        char* bytes = keybound(code, 0);
        if (bytes != nullptr) known[bytes] = meanings.contains(code) ? meanings.at(code) : 0;
        std::free(bytes);
    }
    return known;
}

void prepareLeavingCodes() {
    leavingCodes = hasReports ? REPORTS_OFF : "";
    for (const char* capability : {"sgr0", "cnorm", "rmkx", "rmcup"}) {
        tputs(tigetstr(capability), 1, [](int byte) {
            leavingCodes += static_cast<char>(byte);
            return byte;
        });
    }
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
    if (hasReports) sendCodes(REPORTS_ON);
    wrefresh(stdscr);
    fitWindow();
}

/// Makes only the calls that a signal handler may. In the background the modes are the shell's,
/// and setting them would stop the process.
void abandonScreen() {
    if (!onScreen.exchange(false)) return;
    sendCodes(leavingCodes);
    if (!Signals::inBackground()) tcsetattr(STDIN_FILENO, TCSAFLUSH, &shellModes);
}

void leaveScreen() {
    if (Signals::inBackground()) abandonScreen();
    if (!onScreen) return;
    if (hasReports) sendCodes(REPORTS_OFF);
    flushinp();  // or clicks that were never read would reach the shell
    endwin();
    onScreen = false;
}

std::optional<Event> obeySignals() {
    const bool suspend = Signals::takeSuspend();
    // SIGSTOP gives no warning, and the shell has had the terminal since.
    if (Signals::takeContinue() || suspend) {
        leaveScreen();
        if (suspend && Signals::endSignal() == 0) Signals::suspend();
        if (!Signals::awaitForeground()) return Event{Event::Kind::CLOSED};
        if (!isendwin()) endwin();  // curses knows nothing of abandonScreen()
        enterScreen();
        return Event{};
    }
    if (Signals::endSignal() != 0) return Event{Event::Kind::CLOSED};
    if (!Signals::takeResize()) return std::nullopt;
    fitWindow();
    return Event{};
}

std::optional<Event> readInput() {
    constexpr char32_t CONTROL_L = 0x0C;
    std::optional<Event> event = keyboard->read();
    if (!event || event->key != CONTROL_L) return event;
    fitWindow();
    return Event{};
}

}  // namespace

bool colourIsWelcome() {
    const char* refusal = std::getenv("NO_COLOR");
    return (refusal == nullptr || *refusal == '\0') &&
           terminalSays(terminalName(), [] { return tigetnum("colors") >= 8; });
}

std::unique_ptr<Terminal> Terminal::open() {
    if (!terminalSays(terminalName(), [] { return tigetstr("cup") != nullptr; })) return nullptr;
    // A job that starts in the background stops here, where signals can still end it.
    tcdrain(STDOUT_FILENO);
    std::unique_ptr<Terminal> terminal(new Terminal);
    return terminal->screen_ != nullptr ? std::move(terminal) : nullptr;
}

Terminal::Terminal() : signals_(abandonScreen) {
    std::setlocale(LC_CTYPE, "");
    tcgetattr(STDIN_FILENO, &shellModes);
    screen_ = newterm(terminalName(), stdout, stdin);
    if (screen_ == nullptr) return;
    // The fonts of the Linux console lack most of the block characters.
    const bool hasBlocks = std::string_view(termname()) != "linux";
    look_ = {hasBlocks && std::string_view(nl_langinfo(CODESET)) == "UTF-8", setUpColours()};
    cbreak();
    noecho();
    keypad(stdscr, true);
    typeahead(-1);
    curs_set(0);
    keyboard.emplace(knownKeys());
    // A terminal that speaks ANSI ignores the modes that it lacks.
    hasReports = std::string_view(tigetstr("cup")).starts_with("\x1b[");
    prepareLeavingCodes();
    enterScreen();
}

Terminal::~Terminal() {
    if (screen_ == nullptr) return;
    leaveScreen();
    delscreen(static_cast<SCREEN*>(screen_));
}

void Terminal::copyToClipboard(std::string_view text) {
    // The Linux console would print the request.
    const char* name = terminalName();
    if (!hasReports || name == nullptr || std::string_view(name).starts_with("linux")) return;
    sendCodes("\x1b]52;c;" + inBase64(text) + '\a');
}

Size Terminal::size() {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::draw(const Canvas& canvas) const {
    if (!onScreen) return;
    const Size size = canvas.size();
    for (int y = 0; y < size.height; ++y) {
        std::vector<cchar_t> row;
        for (int x = 0, width = 1; x < size.width; x += width) {
            width = x + 1 < size.width && canvas.at({x + 1, y}).glyph == Cell::CONTINUATION ? 2 : 1;
            addCell(row, canvas.at({x, y}), width, look_.colours);
        }
        mvwadd_wchnstr(stdscr, y, 0, row.data(), static_cast<int>(row.size()));
    }
    wrefresh(stdscr);
}

Event Terminal::wait(PollSet others, bool readKeys) {
    if (const std::optional<Event> event = obeySignals()) return *event;
    if (readKeys) {
        if (const std::optional<Event> event = readInput()) return *event;
        if (const auto left = keyboard->timeLeft()) others.within(*left);
    }

    others.descriptors.push_back({Signals::descriptor(), POLLIN, 0});
    others.descriptors.push_back({readKeys ? STDIN_FILENO : -1, POLLIN, 0});
    others.sleep();
    Signals::drain();
    const bool hungUp = (others.descriptors.back().revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    return hungUp ? Event{Event::Kind::CLOSED} : obeySignals().value_or(Event{});
}

}  // namespace connect4::screen
