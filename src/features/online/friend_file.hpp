// What one side keeps of a game with a friend, so as to go on with it. docs/formats.md has the
// format.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "features/online/standing.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {

struct Meeting {
    /// Where the host listens, or where the guest finds it: `ADDRESS:PORT`.
    std::string address{};
    std::string code{};
    friends::Standing standing{};
};

std::string textOfMeeting(const Meeting& meeting);

/// Throws BadInput.
Meeting parseMeeting(const std::vector<TextLine>& lines);

/// Keeps a meeting in a file of the state folder, which it holds locked, and its games as any
/// others. No name of a file depends on anything that the friend has sent.
class MeetingStore {
public:
    explicit MeetingStore(std::filesystem::path stateFolder) : folder_(std::move(stateFolder)) {}

    /// The latest that is wanted, and that no running copy of the program has. Saves go to its
    /// file.
    std::optional<Meeting> takeOver(const std::function<bool(const Meeting&)>& wanted);

    /// Why a file that takeOver() passed could not be read. Empty if all could.
    const std::string& damage() const { return damage_; }

    /// The next save goes to a new file.
    void startAfresh();

    /// These two throw std::runtime_error.
    void save(const Meeting& meeting);
    void saveGame(const friends::Standing& standing);

    /// Removes the meeting's file. Its games stay.
    void forget();

private:
    std::filesystem::path meetings() const { return folder_ / "friends"; }
    std::vector<std::filesystem::path> latestFirst() const;

    std::filesystem::path folder_;
    std::filesystem::path path_;
    FileHandle lock_;
    std::filesystem::path gamePath_;
    std::string gameText_;
    std::string damage_;
};

}  // namespace connect4
