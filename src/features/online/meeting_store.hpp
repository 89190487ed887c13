#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "features/online/meeting.hpp"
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

    /// Those that meet an SQL condition, the latest first.
    std::vector<Meeting> find(const std::string& condition,
                              const std::vector<Database::Value>& values = {}) const;

    bool isOpenElsewhere(const Meeting& meeting) const;
    /// Locks it and reads it afresh. Throws std::runtime_error if another copy has it.
    Meeting takeOver(const Meeting& meeting);
    void unlock();

    /// Once the two have met, this saves it and its latest game, and gives a new one its key.
    /// Trouble goes to the database's `warn`.
    void save(Meeting& meeting);
    /// Removes it from the database, and saves it no more. Its games stay.
    void forget(const Meeting& meeting);

private:
    // SQLite has no lock that lasts as long as a process does, so an open meeting has a lock file.
    std::filesystem::path lockOf(const std::string& key) const {
        return folder_ / ('.' + key + ".lock");
    }
    bool lock(const std::string& key);

    std::shared_ptr<Database> database_;
    std::filesystem::path folder_;
    std::string lockedKey_;
    FileHandle lock_;
    /// The path and the text of the game that was saved last.
    std::string savedGame_;
};

}  // namespace connect4::online
