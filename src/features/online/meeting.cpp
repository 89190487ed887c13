#include "features/online/meeting.hpp"

#include <fcntl.h>

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/text.hpp"

namespace connect4::online {
namespace {

/// In the order of Event::Kind.
constexpr auto EVENT_WORDS =
    std::to_array<std::string_view>({"move", "resign", "time", "undo", "draw", "hints", "rematch"});

constexpr Millis LONGEST_CLOCK = std::chrono::hours(10);

constexpr const char* CREATE_TABLE = R"(
    CREATE TABLE meetings (
        key TEXT PRIMARY KEY, role TEXT NOT NULL, address TEXT NOT NULL, code TEXT NOT NULL,
        code_was_exposed INTEGER NOT NULL, terms TEXT NOT NULL, name TEXT NOT NULL,
        friend TEXT NOT NULL, events TEXT NOT NULL, proposals TEXT NOT NULL,
        turn_time INTEGER NOT NULL, concluded INTEGER NOT NULL))";

std::string linesOf(const std::vector<Event>& events) {
    std::string text;
    for (const Event& event : events) text += textOf(event) + '\n';
    return text;
}

/// Replacing a row gives it a new rowid, so the rowids tell which meeting was used last.
Database::Statement statementToStore(const std::string& key, const Meeting& meeting) {
    return {
        "INSERT OR REPLACE INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {key, meeting.isHost() ? "host" : "guest", meeting.invitation.where.toString(),
         meeting.invitation.code, std::int64_t{meeting.codeWasExposed}, textOf(meeting.log.terms),
         meeting.name, meeting.friendName, linesOf(meeting.log.events), linesOf(meeting.proposals),
         std::int64_t{meeting.turnTime.count()}, std::int64_t{meeting.concluded}}};
}

Meeting meetingOf(const Database::Row& row) {
    Meeting meeting{.role = row.text(1) == "host" ? HOST : GUEST,
                    .name = row.text(6),
                    .friendName = row.text(7),
                    .log = {Words{row.text(5)}.terms()},
                    .turnTime = Millis(row.number(10)),
                    .concluded = row.number(11) != 0,
                    .key = row.text(0),
                    .invitation = {Endpoint::parse(row.text(2)), row.text(3)},
                    .codeWasExposed = row.number(4) != 0};
    for (const auto line : split(row.text(8), "\n")) meeting.log.add(Words{line}.event());
    for (const auto line : split(row.text(9), "\n"))
        meeting.proposals.push_back(Words{line}.event());
    return meeting;
}

}  // namespace

Side EventLog::sideOf(Role role) const {
    const bool asAtFirst = gameNumber % 2 == 1;
    return (role == HOST) == asAtFirst ? terms.hostSide : opponentOf(terms.hostSide);
}

Role EventLog::toMove() const {
    return indexOf(sideOf(HOST)) == game.moves.size() % 2 ? HOST : GUEST;
}

bool EventLog::allows(const Event& event) const {
    using enum Event::Kind;
    const bool hasRoom = events.size() < FULL;
    if (game.isOver()) return event.kind == REMATCH && hasRoom;
    switch (event.kind) {
        case MOVE:
            return event.who == toMove() && game.board().isLegal(event.column) &&
                   event.took >= Millis{} && event.took <= timeLeft.at(event.who);
        case TIME: return event.who == toMove() && terms.clock.isOn();
        case UNDO: return std::ssize(game.moves) >= (event.who == toMove() ? 2 : 1) && hasRoom;
        case HINTS: return !hintsAgreed;
        default: return event.kind != REMATCH;
    }
}

void EventLog::add(const Event& event) {
    using enum Event::Kind;
    if (!allows(event)) throw BadInput(inQuotes(textOf(event)) + " is against the rules");
    events.push_back(event);
    switch (event.kind) {
        case MOVE:
            game.moves.push_back(event.column);
            timeLeft.at(event.who) += terms.clock.increment - event.took;
            break;
        case RESIGN:
            game.settled = sideOf(event.who) == Side::RED ? Settlement::RED_RESIGNED
                                                          : Settlement::BLACK_RESIGNED;
            break;
        case TIME:
            game.settled = Settlement::OUT_OF_TIME;
            timeLeft.at(event.who) = {};
            break;
        case UNDO: game.moves.resize(game.moves.size() - (event.who == toMove() ? 2 : 1)); break;
        case DRAW: game.settled = Settlement::DRAW_AGREED; break;
        case HINTS: hintsAgreed = true; break;
        case REMATCH: *this = {terms, std::move(events), wins, gameNumber + 1}; break;
    }
    if (const std::optional<Side> winner = game.winner()) {
        ++wins.at(winner == sideOf(HOST) ? HOST : GUEST);
    }
}

EventLog Meeting::expected() const {
    EventLog after = log;
    for (const Event& proposal : proposals) {
        if (!proposal.needsBoth() && after.allows(proposal)) after.add(proposal);
    }
    return after;
}

GameRecord Meeting::record() const {
    GameRecord game = expected().game;
    game.players.at(indexOf(log.sideOf(role))) = {.name = name};
    game.players.at(indexOf(log.sideOf(otherThan(role)))) = {.kind = PlayerSpec::FRIEND,
                                                             .name = friendName};
    if (log.hintsAgreed) game.help.insert(Help::HINT);
    return game;
}

void Meeting::add(const Event& event) {
    using enum Event::Kind;
    log.add(event);
    concluded = !isHost() && log.game.isOver();
    if (event.kind != HINTS) turnTime = {};

    // An offer still stands after one's own move, but the friend's move declines it.
    const bool isOwnMove = event.kind == MOVE && event.who == role;
    bool madeAfterMove = false;
    std::vector<Event> kept;
    for (const Event& proposal : proposals) {
        madeAfterMove = madeAfterMove || proposal.kind == MOVE;
        const bool stands = proposal.kind == RESIGN || proposal.kind == HINTS ||
                            event.kind == HINTS ||
                            (isOwnMove && (proposal.kind != UNDO || madeAfterMove));
        if (stands && log.allows(proposal)) kept.push_back(proposal);
    }
    proposals = std::move(kept);
}

std::string_view Words::next() {
    rest = trimmed(rest);
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    rest = trimmed(rest.substr(word.size()));
    return word;
}

bool Words::either(std::string_view first, std::string_view second) {
    const std::string_view word = next();
    if (word == first || word == second) return word == first;
    throw BadInput(inQuotes(word) + " is not " + std::string(first) + " or " + std::string(second));
}

Millis Words::time() {
    // Increments may add up to more than the time at the start.
    return Millis(
        readInteger<Millis::rep>(next(), 0, LONGEST_CLOCK.count() * EventLog::FULL, "a time"));
}

std::size_t Words::count() {
    return readInteger<std::size_t>(next(), 0, 2 * EventLog::FULL, "a count of events");
}

Event Words::event() {
    const std::string_view word = next();
    const auto index = std::ranges::find(EVENT_WORDS, word) - EVENT_WORDS.begin();
    if (index == std::ssize(EVENT_WORDS)) throw BadInput(inQuotes(word) + " is not an event");
    Event event{static_cast<Event::Kind>(index)};
    if (event.kind <= Event::Kind::UNDO) event.who = either("host", "guest") ? HOST : GUEST;
    if (event.kind == Event::Kind::MOVE) {
        event.column = readInteger(next(), 1, Rules::MAX_COLUMNS, "a column") - 1;
        event.took = time();
    }
    return event;
}

Terms Words::terms() {
    Terms terms{readInteger<std::uint64_t>(next(), 1, UINT64_MAX, "the id")};
    const int columns = readInteger(next(), Rules::MIN_COLUMNS, Rules::MAX_COLUMNS, "the columns");
    const int rows = readInteger(next(), Rules::MIN_ROWS, Rules::MAX_ROWS, "the rows");
    const int toConnect =
        readInteger(next(), Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT, "the line");
    terms.rules = fromInput<Rules>(columns, rows, toConnect, either("yes", "no"));
    terms.hostSide = either("red", "black") ? Side::RED : Side::BLACK;
    const Millis::rep longest = LONGEST_CLOCK.count();
    terms.clock.start = Millis(readInteger<Millis::rep>(next(), 0, longest, "the clock"));
    terms.clock.increment = Millis(
        readInteger<Millis::rep>(next(), 0, terms.clock.isOn() ? longest : 0, "the increment"));
    return terms;
}

std::string textOf(const Event& event) {
    std::string text(EVENT_WORDS.at(static_cast<std::size_t>(event.kind)));
    if (event.kind <= Event::Kind::UNDO) text += event.who == HOST ? " host" : " guest";
    if (event.kind != Event::Kind::MOVE) return text;
    return text + ' ' + std::to_string(event.column + 1) + ' ' + std::to_string(event.took.count());
}

std::string textOf(const Terms& terms) {
    const Rules& rules = terms.rules;
    return fmt::format("{} {} {} {} {} {} {} {}", terms.id, rules.columns(), rules.rows(),
                       rules.toConnect(), rules.diagonals() ? "yes" : "no",
                       lowerCase(nameOf(terms.hostSide)), terms.clock.start.count(),
                       terms.clock.increment.count());
}

std::string nameFrom(std::string_view text) {
    constexpr std::size_t LONGEST = 24;
    std::string name(text);
    std::ranges::replace_if(name, [](char c) { return c == '=' || c == ':'; }, ' ');
    name = printable(trimmed(name), LONGEST);
    // A friend called "You" could forge lines of one's own chat.
    return name.empty() || lowerCase(name) == "you" ? "Friend" : name;
}

std::string describeTime(Millis time) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(time).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string describeClock(const TimeControl& clock) {
    if (!clock.isOn()) return "none";
    const auto increment = std::chrono::ceil<std::chrono::seconds>(clock.increment).count();
    return describeTime(clock.start) + (increment > 0 ? fmt::format("+{}", increment) : "");
}

std::string describeTerms(const Terms& terms) {
    const std::string rules = terms.rules.describe();
    return terms.clock.isOn() ? rules + ", clock " + describeClock(terms.clock) : rules;
}

std::string describeOffer(const Event& offer, const EventLog& log) {
    switch (offer.kind) {
        case Event::Kind::DRAW: return "a draw";
        case Event::Kind::HINTS: return "hints and analysis for both";
        case Event::Kind::REMATCH: return "a rematch";
        default: return "an undo of " + nameOf(log.sideOf(offer.who)) + "'s last move";
    }
}

Meeting parseOldMeeting(const std::vector<TextLine>& lines) {
    std::map<std::string, std::string> old;
    for (const Field& field : readFields(lines, "meeting", 1)) {
        const bool repeats = field.key == "entry" || field.key == "wish";
        old[field.key] += repeats ? field.value + '\n' : unescaped(field.value);
    }
    if (!old.contains("concluded")) throw BadInput("the line \"concluded:\" is missing");
    Meeting meeting = meetingOf(
        {{"", old["role"], old["address"], readCode(old["code"]), std::int64_t{0}, old["terms"],
          nameFrom(old["name"]), old["friend"].empty() ? "" : nameFrom(old["friend"]), old["entry"],
          old["wish"], std::int64_t{0}, std::int64_t{old["concluded"] == "yes"}}});
    meeting.codeWasExposed = !meeting.invitation.where.isLoopback();
    return meeting;
}

MeetingStore::MeetingStore(std::shared_ptr<Database> database, std::filesystem::path stateFolder)
    : database_(std::move(database)), folder_(std::move(stateFolder)) {
    database_->once("meetings", [] { return Database::Statements{{CREATE_TABLE}}; });
    if (folder_.empty()) return;
    std::vector<std::filesystem::path> files = storedGames(folder_ / "friends", ".meeting");
    std::ranges::reverse(files);
    for (const std::filesystem::path& file : files) {
        database_->once("import friends/" + file.filename().string(), [file] {
            return Database::Statements{
                statementToStore(file.stem().string(), readFile(file, parseOldMeeting))};
        });
    }
}

std::vector<Meeting> MeetingStore::find(const std::string& condition,
                                        const std::vector<Database::Value>& values) const {
    std::vector<Meeting> meetings;
    const std::string sql = "SELECT * FROM meetings WHERE " + condition + " ORDER BY rowid DESC";
    for (const Database::Row& row : database_->query(sql, values)) {
        try {
            meetings.push_back(meetingOf(row));
        } catch (const BadInput& error) {
            database_->warn("Skipping a damaged game with a friend: " + std::string(error.what()));
        }
    }
    return meetings;
}

bool MeetingStore::isOpenElsewhere(const Meeting& meeting) const {
    return fileExists(lockOf(meeting.key)) && !tryToLock(lockOf(meeting.key)).isOpen();
}

/// Where no file can be made, nothing can be saved either, and the game goes on unlocked.
bool MeetingStore::lock(const std::string& key) {
    unlock();
    const std::filesystem::path path = lockOf(key);
    if (!folder_.empty() &&
        FileHandle(open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600)).isOpen()) {
        lock_ = tryToLock(path);
        if (!lock_.isOpen()) return false;
    }
    lockedKey_ = key;
    return true;
}

void MeetingStore::unlock() {
    std::error_code ignored;
    if (lock_.isOpen()) std::filesystem::remove(lockOf(lockedKey_), ignored);
    lock_ = FileHandle{};
    lockedKey_.clear();
}

Meeting MeetingStore::takeOver(const Meeting& meeting) {
    if (!lock(meeting.key)) throw std::runtime_error("this game is open in another window");
    const std::vector<Meeting> latest = find("key = ?", {meeting.key});
    return latest.empty() ? meeting : latest.front();
}

void MeetingStore::save(Meeting& meeting) {
    if (!meeting.hasMet()) return;
    if (meeting.key.empty()) {
        // Not the id, since no file name may depend on what the friend has sent.
        meeting.key = unusedGameName(folder_).stem().string();
        lock(meeting.key);
    }
    if (meeting.key != lockedKey_) return;
    database_->write({statementToStore(meeting.key, meeting)});

    const GameRecord game = meeting.record();
    const auto path = folder_ / fmt::format("{}-{}.c4", meeting.key, meeting.log.gameNumber);
    const std::string text = textOfGame(game);
    const bool isBlank = game.moves.empty() && !game.isOver() && !fileExists(path);
    if (folder_.empty() || isBlank || savedGame_ == path.string() + text) return;
    try {
        replaceFile(path, text);
        savedGame_ = path.string() + text;
    } catch (const std::runtime_error& error) {
        database_->warn("Warning: this game is not being saved: " + std::string(error.what()));
    }
}

void MeetingStore::forget(const Meeting& meeting) {
    database_->write({{"DELETE FROM meetings WHERE key = ?", {meeting.key}}});
    unlock();
}

}  // namespace connect4::online
