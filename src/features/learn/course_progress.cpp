#include "features/learn/course_progress.hpp"

#include <fmt/format.h>

#include <limits>

#include "board/text/notation.hpp"
#include "textui/text.hpp"
#include "player/player.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/storage/format_version.hpp"

namespace connect4 {
namespace {

constexpr int COURSE_VERSION = 1;
constexpr std::string_view COURSE_FILE = "course-progress";
constexpr int LARGEST_COUNT = std::numeric_limits<int>::max() / 2;

int countIn(const Field& field, const std::string& word) {
    return Field{field.line, field.key, word}.number(0, LARGEST_COUNT);
}

std::string nameIn(const Field& field) {
    if (field.value.empty()) throw field.line.error("the name of a lesson is missing");
    return unescaped(field.value);
}

/// `STREAK DUE MOVES`.
std::pair<std::string, CourseProgress::Card> cardOf(const Field& field) {
    const Field streak = fieldOf({field.line.number, field.value});
    const Field due = fieldOf({field.line.number, streak.value});
    const CourseProgress::Card card{countIn(field, streak.key), countIn(field, due.key)};
    const Board board = due.readWith(
        [](const std::string& text) { return Notation().play(analysisBoard(), text); });
    return {board.moves().empty() ? "" : Notation().moves(board.moves()), card};
}

}  // namespace

std::string CourseProgress::toText() const {
    std::string text = fmt::format("connect4 course {}\nrungs: {}\n", COURSE_VERSION, rungs);
    for (const std::string& name : lessons) text += fmt::format("lesson: {}\n", escaped(name));
    for (const auto& [name, index] : nextPosition) {
        text += fmt::format("next: {} {}\n", index, escaped(name));
    }
    for (const auto& [moves, card] : cards) {
        text += fmt::format("card: {} {} {}\n", card.streak, card.due,
                            moves.empty() ? Notation::START : std::string_view(moves));
    }
    return text;
}

CourseProgress CourseProgress::parse(const std::vector<TextLine>& lines) {
    CourseProgress progress;
    for (const Field& field : readFields(lines, "course", COURSE_VERSION)) {
        if (field.key == "rungs") {
            progress.rungs = field.number(0, LARGEST_COUNT);
        } else if (field.key == "lesson") {
            progress.lessons.insert(nameIn(field));
        } else if (field.key == "next") {
            const Field index = fieldOf({field.line.number, field.value});
            progress.nextPosition[nameIn(index)] = countIn(field, index.key);
        } else if (field.key == "card") {
            progress.cards.insert(cardOf(field));
        } else {
            throw field.line.error(inQuotes(field.key) + " is not part of the course's progress");
        }
    }
    return progress;
}

CourseProgress CourseProgress::storedIn(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / COURSE_FILE;
    if (folder.empty() || !fileExists(path)) return {};
    try {
        return readFile(path, parse);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}; {}", error.what(),
                                   isOfNewerFormat(path, "course", COURSE_VERSION)
                                       ? "use that version to keep your progress"
                                       : "mend the file, or delete it to begin the course afresh"));
    }
}

CourseProgress CourseProgress::update(const std::filesystem::path& folder,
                                      const std::function<void(CourseProgress&)>& change) {
    const FileHandle lock = lockFolder(folder);
    CourseProgress progress = storedIn(folder);
    change(progress);
    replaceIfReadable(folder / COURSE_FILE, progress.toText(), parse);
    return progress;
}

}  // namespace connect4
