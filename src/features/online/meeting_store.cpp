#include "features/online/meeting_store.hpp"

#include <fcntl.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/text.hpp"

namespace connect4::online {
namespace {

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

void readOldField(const std::string& key, const std::string& value, Meeting& meeting) {
    const std::string lower = lowerCase(value);
    Words words{lower};
    if (key == "role") meeting.role = words.either("host", "guest") ? HOST : GUEST;
    if (key == "address") meeting.invitation.where = Endpoint::parse(unescaped(value));
    if (key == "code") meeting.invitation.code = readCode(value);
    if (key == "terms") meeting.log = {words.terms()};
    if (key == "name") meeting.name = nameFrom(unescaped(value));
    if (key == "friend") meeting.friendName = nameFrom(unescaped(value));
    if (key == "entry") meeting.log.add(words.event());
    if (key == "wish") meeting.proposals.push_back(words.event());
    if (key == "concluded") meeting.concluded = words.either("yes", "no");
}

}  // namespace

Meeting parseOldMeeting(const std::vector<TextLine>& lines) {
    if (lines.empty()) throw BadInput("the file is empty");
    const std::vector<Field> fields = readFields(lines, "meeting", 1);
    Meeting meeting;
    auto field = fields.begin();
    for (const std::string key :
         {"role", "address", "code", "terms", "name", "friend", "entry", "wish", "concluded"}) {
        const bool isOptional = key == "entry" || key == "wish" ||
                                (key == "friend" && field != fields.end() && field->key != "entry");
        const auto first = field;
        for (; field != fields.end() && field->key == key; ++field) {
            field->readWith([&](const std::string& value) { readOldField(key, value, meeting); });
        }
        if (field == first && !isOptional) throw BadInput("the line \"" + key + ":\" is missing");
    }
    if (field != fields.end()) throw field->line.error("nothing may follow \"concluded:\"");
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
