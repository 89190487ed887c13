// The players of a tournament, as a teacher lists them. docs/tournaments.md has the forms.

#include <deque>

#include "features/arena/tournament/entrants.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "features/formats/csv.hpp"
#include "textui/game.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4::arena {
namespace {

using Cells = std::vector<std::string>;

/// A folder's name or a gradebook's cell may well have a long dash or a curly apostrophe.
std::deque<TextLine> linesAsWritten(std::istream& in) {
    std::deque<TextLine> lines;
    LineReader reader(in);
    FileSize size;
    while (const std::optional<TextLine> line = reader.next()) {
        if (line->tooLong) throw line->error(LineReader::tooLongMessage());
        size.add(*line);
        std::string_view written = reader.asWritten();
        if (written.starts_with("\xEF\xBB\xBF")) written.remove_prefix(3);
        lines.push_back({line->number, std::string(trimmed(written, " "))});
    }
    return lines;
}

/// Removes a comment that begins with a lone `#` outside quotes. The shell judges any other `#`.
std::string_view withoutRemark(std::string_view player) {
    char quote = 0;
    const std::size_t afterName = player.substr(0, player.find(':')).find('=') + 1;  // or 0
    for (std::size_t at = afterName; at < player.size(); ++at) {
        const char c = player[at];
        if (c == '\\' && quote != '\'') {
            ++at;
        } else if (c == '"' || c == '\'') {
            if (quote == 0 || quote == c) quote = quote == 0 ? c : '\0';
        } else if (c == '#' && quote == 0 && at > 0 && trimmed(player.substr(at - 1, 3)) == "#") {
            return trimmed(player.substr(0, at));
        }
    }
    return player;
}

bool isPlayer(std::string_view text, const Rules& rules) try {
    return !text.starts_with('"') && PlayerSpec::read(withoutRemark(text), rules);
} catch (const BadInput&) {
    return false;
}

/// Whether a cell could head a column of a roster, as "Last name" and "E-mail" do.
bool isHeading(const std::string& cell) {
    const std::string lower = lowerCase(cell);
    return std::ranges::any_of(split(lower, " _-"), [](std::string_view word) {
        return word.ends_with("name") || word.ends_with("mail") ||
               isAmong(word, "student team id login player");
    });
}

/// The row that begins with this line. A quoted cell may go on over the lines that follow.
Cells takeCells(const std::string& line, std::deque<TextLine>& following, char separator) {
    CsvRowParser parser(separator);
    for (bool isWhole = parser.add(line); !isWhole; following.pop_front()) {
        if (following.empty()) throw BadInput("a quotation mark is not closed");
        isWhole = parser.add(following.front().text);
    }
    Cells cells = parser.cells();
    while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
    return cells;
}

Entrant entrantIn(Cells cells, const Cells& header, const Rules& rules) {
    const Cells usual = cells.size() == 1 ? Cells{"player"} : Cells{"name", "player"};
    const Cells& columns = header.empty() ? usual : header;
    if (cells.size() > columns.size())
        throw BadInput("there are too many cells; put a cell that holds a separator in quotes");
    cells.resize(columns.size());
    const auto cellUnder = [&](std::string_view headings) {
        for (const std::string_view heading : split(headings, " ")) {
            const auto column = std::ranges::find(columns, heading, lowerCase);
            if (column != columns.end()) return cells[column - columns.begin()];
        }
        return std::string();
    };
    const std::string player = cellUnder("command player bot program agent");
    const std::string name = cellUnder("name student team");

    Entrant entrant{.cells = header.empty() ? Cells{} : cells};
    if (player.empty()) {
        entrant.player.name = asName(cells[0]);
        entrant.failure = "the roster gives no player, and no submission fits its row";
    } else {
        entrant.player = parseEntrant(withoutRemark(player), rules);
    }
    if (!name.empty()) entrant.player.name = asName(plainText(name));
    return entrant;
}

/// What "Ann Lee", "ann_lee" and "ann.lee@example.org" have in common.
std::string nameKey(std::string_view text) {
    std::string key = lowerCase(plainText(text.substr(0, text.find('@'))));
    std::erase_if(key, [](char c) { return std::string_view(" _-.,'").find(c) != SIZE_MAX; });
    return key;
}

/// The row that has a cell with the submission's name or, failing that, with the name up to its
/// first underscore, after which a school's download adds numbers.
Entrant* rowOf(const fs::path& submission, std::vector<Entrant>& rows) {
    const std::string name = nameOfSubmission(submission);
    for (const std::string& key : {nameKey(name), nameKey(submission.filename().string()),
                                   nameKey(name.substr(0, name.find('_')))}) {
        Entrant* found = nullptr;
        for (Entrant& row : rows) {
            const bool fits =
                nameKey(row.player.name) == key || std::ranges::count(row.cells, key, nameKey) > 0;
            if (!fits || key.empty()) continue;
            if (found != nullptr) {
                throw BadInput(fmt::format("{} fits lines {} and {} of the roster; rename it",
                                           shown(submission), found->line, row.line));
            }
            found = &row;
        }
        if (found != nullptr) return found;
    }
    return nullptr;
}

}  // namespace

PlayerSpec parseEntrant(std::string_view text, const Rules& rules) {
    PlayerSpec player = parsePlayer(text, rules);
    if (player.isHuman()) throw BadInput("a computer player is needed here; `play` takes a human");
    return player;
}

Entrants readRoster(std::istream& in, const Rules& rules) {
    Entrants roster;
    char separator = 0;
    for (std::deque<TextLine> lines = linesAsWritten(in); !lines.empty();) {
        const TextLine line = lines.front();
        lines.pop_front();
        const std::string& text = line.text;
        const bool namesSeparator = text.starts_with("sep=") && text.size() == 5;
        if (namesSeparator || text.starts_with('#') || isBlank(text)) continue;
        try {
            // A command may hold any separator, so only what comes before one tells which it is.
            if (roster.columns.empty()) separator = csvSeparatorOf(text.substr(0, text.find(':')));
            const bool isListed = roster.columns.size() < 2 && isPlayer(text, rules);
            const Cells cells = isListed ? Cells{text} : takeCells(text, lines, separator);
            if (roster.all.empty() && roster.columns.empty() && !isPlayer(cells.back(), rules) &&
                std::ranges::any_of(cells, isHeading)) {
                roster.columns = cells;
            } else {
                roster.all.push_back(entrantIn(cells, roster.columns, rules));
                roster.all.back().line = line.number;
            }
        } catch (const BadInput& error) {
            throw line.error(error.what());
        }
    }
    if (roster.all.empty()) throw BadInput("the roster names no player");
    return roster;
}

void addRoster(Entrants roster, Entrants& entrants, const Console& console) {
    entrants.columns = roster.columns;
    for (Entrant& entrant : entrants.all) {
        if (entrant.submission.empty()) continue;
        Entrant* row = rowOf(entrant.submission, roster.all);
        if (row == nullptr) {
            if (!roster.columns.empty())
                note(console, shown(entrant.submission) + " fits no row of the roster");
            continue;
        }
        if (!row->submission.empty()) {
            throw BadInput(fmt::format("{} and {} both fit line {} of the roster; keep one",
                                       shown(row->submission), shown(entrant.submission),
                                       row->line));
        }
        // A row with a player says how to run that student's program, and takes its place.
        const fs::path submission = entrant.submission;
        if (row->canPlay()) entrant = *row;
        entrant.line = row->line;
        entrant.cells = row->cells;
        row->submission = submission;
    }
    for (const Entrant& row : roster.all) {
        if (row.submission.empty()) entrants.all.push_back(row);
    }
}

}  // namespace connect4::arena
