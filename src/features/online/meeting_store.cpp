#include "features/online/meeting_store.hpp"

#include <fcntl.h>

#include <algorithm>
#include <stdexcept>

#include "features/online/invitation.hpp"
#include "features/online/protocol.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"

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
    return {"INSERT OR REPLACE INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {key, textOf(meeting.role), meeting.address, meeting.code,
             std::int64_t{meeting.codeWasExposed}, textOf(meeting.log.terms()), meeting.name,
             meeting.friendName, linesOf(meeting.log.events()), linesOf(meeting.proposals),
             std::int64_t{meeting.turnTime.count()}, std::int64_t{meeting.concluded}}};
}

Meeting meetingOf(const Database::Row& row) {
    Meeting meeting{.role = Words(row.text(1)).role(),
                    .name = row.text(6),
                    .friendName = row.text(7),
                    .log = EventLog(Words(row.text(5)).terms()),
                    .turnTime = Millis(row.number(10)),
                    .concluded = row.number(11) != 0,
                    .key = row.text(0),
                    .address = row.text(2),
                    .code = row.text(3),
                    .codeWasExposed = row.number(4) != 0};
    for (const std::string_view line : split(row.text(8), "\n")) {
        meeting.log.add(Words(line).event());
    }
    for (const std::string_view line : split(row.text(9), "\n")) {
        meeting.proposals.push_back(Words(line).event());
    }
    return meeting;
}

void readOldField(const std::string& key, const std::string& value, Meeting& meeting) {
    const std::string lower = lowerCase(value);
    Words words(lower);
    if (key == "role") meeting.role = words.role();
    if (key == "code") meeting.code = readCode(value);
    if (key == "terms") meeting.log = EventLog(words.terms());
    if (key == "name") meeting.name = nameFrom(unescaped(value));
    if (key == "friend") meeting.friendName = nameFrom(unescaped(value));
    if (key == "entry") meeting.log.add(words.event());
    if (key == "wish") meeting.proposals.push_back(words.event());
    if (key == "address") {
        const Endpoint where = Endpoint::parse(unescaped(value));
        meeting.address = where.toString();
        meeting.codeWasExposed = !where.isLoopback();
    }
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
            if (key == "concluded") meeting.concluded = field->yesOrNo();
        }
        if (field == first && !isOptional) throw BadInput("the line \"" + key + ":\" is missing");
    }
    if (field != fields.end()) throw field->line.error("nothing may follow \"concluded:\"");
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

std::optional<Meeting> MeetingStore::findByGame(const std::filesystem::path& game) const {
    const std::string stem = game.stem().string();
    for (const Meeting& meeting : find("key = ?", {stem.substr(0, stem.rfind('-'))})) {
        if (stem == fmt::format("{}-{}", meeting.key, meeting.log.gameNumber())) return meeting;
    }
    return std::nullopt;
}

// SQLite has no lock that lasts as long as a process does, so each open meeting has a lock file.

std::filesystem::path MeetingStore::lockPath(const std::string& key) const {
    return folder_ / ('.' + key + ".lock");
}

bool MeetingStore::isOpenElsewhere(const Meeting& meeting) const {
    const std::filesystem::path path = lockPath(meeting.key);
    return meeting.key != key_ && fileExists(path) && !tryToLock(path).isOpen();
}

/// Where no file can be made, nothing can be saved either, and the game goes on unlocked.
bool MeetingStore::lock(const std::string& key) {
    release();
    const std::filesystem::path path = lockPath(key);
    if (!folder_.empty() &&
        FileHandle(open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600)).isOpen()) {
        lock_ = tryToLock(path);
        if (!lock_.isOpen()) return false;
    }
    key_ = key;
    return true;
}

void MeetingStore::release() {
    std::error_code ignored;
    if (lock_.isOpen()) std::filesystem::remove(lockPath(key_), ignored);
    lock_ = FileHandle{};
    key_.clear();
    id_ = 0;
    savedGame_ = {};
}

Meeting MeetingStore::takeOver(const Meeting& meeting) {
    if (!lock(meeting.key)) throw std::runtime_error("this game is open in another window");
    id_ = meeting.log.terms().id;
    const std::vector<Meeting> latest = find("key = ?", {key_});
    return latest.empty() ? meeting : latest.front();
}

void MeetingStore::save(const Meeting& meeting) {
    if (meeting.log.terms().id == 0) return;
    if (meeting.log.terms().id != id_) {
        // Not the id, since no file name may depend on what the friend has sent.
        lock(unusedGameName(folder_).stem().string());
        id_ = meeting.log.terms().id;
    }
    database_->write({statementToStore(key_, meeting)});
}

void MeetingStore::saveGame(const Meeting& meeting) {
    if (!meeting.hasMet() || folder_.empty()) return;
    const GameRecord game = meeting.record();
    const std::pair current(meeting.log.gameNumber(), textOfGame(game));
    const std::filesystem::path path = folder_ / fmt::format("{}-{}.c4", key_, current.first);
    const bool isBlank = game.moves.empty() && !game.isOver() && !fileExists(path);
    if (isBlank || current == savedGame_) return;
    try {
        replaceFile(path, current.second);
        savedGame_ = current;
    } catch (const std::runtime_error& error) {
        database_->warn("Warning: this game is not being saved: " + std::string(error.what()));
    }
}

void MeetingStore::forget(const Meeting& meeting) {
    if (meeting.log.terms().id != id_) return;
    database_->write({{"DELETE FROM meetings WHERE key = ?", {key_}}});
    release();
}

}  // namespace connect4::online
