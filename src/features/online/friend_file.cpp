#include "features/online/friend_file.hpp"

#include <fmt/format.h>

#include <functional>

#include "features/online/protocol.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

constexpr int MEETING_VERSION = 1;
constexpr std::size_t MAX_MEETINGS = 50;
constexpr std::string_view MEETING_EXTENSION = ".meeting";

/// Takes the fields of a meeting in their fixed order.
class MeetingFields {
public:
    explicit MeetingFields(const std::vector<TextLine>& lines)
        : fields_(readFields(lines, "meeting", MEETING_VERSION)), last_(lines.back()) {}

    bool nextIs(const std::string& key) const {
        return at_ < fields_.size() && fields_[at_].key == key;
    }

    const Field& take(const std::string& key) {
        if (nextIs(key)) return fields_[at_++];
        throw(at_ < fields_.size() ? fields_[at_].line : last_)
            .error(fmt::format("expected \"{}:\"", key));
    }

    template <class Read>
    auto takeWords(const std::string& key, Read read) {
        return take(key).readWith([&](const std::string& value) {
            const std::string lower = lowerCase(value);
            friends::Words words(lower);
            auto result = std::invoke(read, words);
            if (!words.rest().empty()) throw BadInput(inQuotes(words.rest()) + " is too much");
            return result;
        });
    }

    void finish() const {
        if (at_ < fields_.size())
            throw fields_[at_].line.error("nothing may follow \"concluded:\"");
    }

private:
    std::vector<Field> fields_;
    TextLine last_;
    std::size_t at_ = 0;
};

}  // namespace

std::string textOfMeeting(const Meeting& meeting) {
    const friends::Standing& standing = meeting.standing;
    std::string text =
        fmt::format("connect4 meeting {}\nrole: {}\naddress: {}\ncode: {}\nterms: {}\nname: {}\n",
                    MEETING_VERSION, textOf(standing.role), escaped(meeting.address), meeting.code,
                    textOf(standing.ledger.terms()), escaped(standing.name));
    if (standing.hasMet()) text += "friend: " + escaped(standing.friendName) + '\n';
    for (const friends::Entry& entry : standing.ledger.entries())
        text += "entry: " + textOf(entry) + '\n';
    for (const friends::Entry& wish : standing.wishes) text += "wish: " + textOf(wish) + '\n';
    return text + (standing.concluded ? "concluded: yes\n" : "concluded: no\n");
}

Meeting parseMeeting(const std::vector<TextLine>& lines) {
    using friends::Words;
    if (lines.empty()) throw BadInput("the file is empty");
    MeetingFields fields(lines);
    Meeting meeting;
    friends::Standing& standing = meeting.standing;
    standing.role = fields.takeWords("role", &Words::role);
    meeting.address = printable(unescaped(fields.take("address").value), 300);
    meeting.code = fields.take("code").readWith(friends::readCode);
    standing.ledger = friends::Ledger(fields.takeWords("terms", &Words::terms));
    standing.name = friends::nameFrom(unescaped(fields.take("name").value));
    if (fields.nextIs("friend") || fields.nextIs("entry"))
        standing.friendName = friends::nameFrom(unescaped(fields.take("friend").value));
    while (fields.nextIs("entry")) {
        standing.ledger.add(fields.takeWords("entry", [&](Words& words) {
            const friends::Entry entry = words.entry();
            if (!standing.ledger.allows(entry)) throw BadInput("this entry is against the rules");
            return entry;
        }));
    }
    while (fields.nextIs("wish"))
        standing.wishes.push_back(fields.takeWords("wish", &Words::entry));
    standing.concluded = fields.take("concluded").yesOrNo();
    fields.finish();
    return meeting;
}

std::vector<std::filesystem::path> MeetingStore::latestFirst() const {
    return folder_.empty() ? std::vector<std::filesystem::path>{}
                           : storedGames(meetings(), MEETING_EXTENSION);
}

std::optional<Meeting> MeetingStore::takeOver(const std::function<bool(const Meeting&)>& wanted) {
    startAfresh();
    for (const std::filesystem::path& path : latestFirst()) {
        try {
            FileHandle lock = tryToLock(path);
            if (!lock.isOpen()) continue;
            std::optional<Meeting> meeting =
                readFile(path, [&](const std::vector<TextLine>& lines) {
                    Meeting kept = parseMeeting(lines);
                    return wanted(kept) ? std::optional(std::move(kept)) : std::nullopt;
                });
            if (!meeting) continue;
            path_ = path;
            lock_ = std::move(lock);
            return meeting;
        } catch (const std::runtime_error& error) {
            damage_ = error.what();
        }
    }
    return std::nullopt;
}

void MeetingStore::startAfresh() {
    path_.clear();
    lock_ = FileHandle{};
}

void MeetingStore::save(const Meeting& meeting) {
    if (path_.empty()) {
        createFolder(folder_);
        createFolder(meetings());
        const std::vector<std::filesystem::path> older = latestFirst();
        std::error_code ignored;
        for (std::size_t i = MAX_MEETINGS; i < older.size(); ++i) {
            if (tryToLock(older[i]).isOpen()) std::filesystem::remove(older[i], ignored);
        }
        path_ = unusedGameName(meetings()).replace_extension(MEETING_EXTENSION);
    }
    lock_ = replaceFile(path_, textOfMeeting(meeting));
}

void MeetingStore::saveGame(const friends::Standing& standing) {
    const GameRecord game = standing.record();
    if (path_.empty()) return;
    const std::filesystem::path path =
        folder_ / fmt::format("{}-{}.c4", path_.stem().string(), standing.ledger.gameNumber());
    const std::string text = textOfGame(game);
    const bool isBlank = game.moves.empty() && !game.isOver() && !fileExists(path);
    if (isBlank || (path == gamePath_ && text == gameText_)) return;
    replaceFile(path, text);
    gamePath_ = path;
    gameText_ = text;
}

void MeetingStore::forget() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove(path_, ignored);
    startAfresh();
}

}  // namespace connect4
