#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/online/event_log.hpp"
#include "textui/storage/database.hpp"
#include "textui/storage/files.hpp"

namespace connect4::online {

/// Reads a `.meeting` file of release 1. Throws BadInput.
Meeting parseOldMeeting(const std::vector<TextLine>& lines);

/// Keeps meetings in the database, and their games among the saved games. It saves one meeting at a
/// time, which it holds locked against other copies of the program.
class MeetingStore {
public:
    /// Imports the files of release 1.
    MeetingStore(std::shared_ptr<Database> database, std::filesystem::path stateFolder);
    MeetingStore(const MeetingStore&) = delete;
    MeetingStore& operator=(const MeetingStore&) = delete;
    ~MeetingStore() { release(); }

    /// Those that meet an SQL condition, the latest first.
    std::vector<Meeting> find(const std::string& condition,
                              const std::vector<Database::Value>& values = {}) const;
    /// The one that a saved game belongs to, if it is that meeting's latest game.
    std::optional<Meeting> findByGame(const std::filesystem::path& game) const;

    bool isOpenElsewhere(const Meeting& meeting) const;
    /// Locks it and reads it afresh. Throws std::runtime_error if another copy has it.
    Meeting takeOver(const Meeting& meeting);

    // Trouble in these two goes to the database's `warn`.
    void save(const Meeting& meeting);
    /// Writes the latest game of the meeting that has just been saved.
    void saveGame(const Meeting& meeting);

    /// Removes it from the database. Its games stay.
    void forget(const Meeting& meeting);
    /// Unlocks it.
    void release();

private:
    std::filesystem::path lockPath(const std::string& key) const;
    bool lock(const std::string& key);

    std::shared_ptr<Database> database_;
    std::filesystem::path folder_;
    // Of the meeting that is being saved.
    std::string key_;
    std::uint64_t id_ = 0;
    FileHandle lock_;
    /// The number of the game that was saved last, and its text.
    std::pair<int, std::string> savedGame_;
};

}  // namespace connect4::online
