#include "features/arena/tournament/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include "textui/storage/line_reader.hpp"
#include "features/formats/position_line.hpp"
#include "textui/text.hpp"
#include "features/arena/tournament/schedule.hpp"

namespace connect4 {
namespace {

constexpr std::string_view CELL_SEPARATORS = ",;\t";
constexpr std::size_t NOWHERE = std::string_view::npos;

/// Excel saves names in Windows-1252, whose letters LineReader leaves as stray bytes.
std::string withLettersInUtf8(std::string_view text) {
    constexpr std::u32string_view FROM_0X80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string mended;
    while (!text.empty()) {
        char32_t character = takeCharacter(text);
        if (character >= STRAY_BYTE + 0x80 && character <= STRAY_BYTE + 0xFF) {
            character -= STRAY_BYTE;
            if (character < 0xA0) character = FROM_0X80.at(character - 0x80);
        }
        appendCharacter(mended, character);
    }
    return mended;
}

/// A `#` that stands alone, outside quotes. Any other in a command is the shell's to judge.
std::string_view withoutRemark(std::string_view player) {
    char quote = 0;
    for (std::size_t at = 1; at < player.size(); ++at) {
        const char c = player[at];
        if (c == '\\' && quote != '\'') {
            ++at;
        } else if (c == '"' || c == '\'') {
            if (quote == 0 || quote == c) quote = quote == 0 ? c : '\0';
        } else if (c == '#' && quote == 0 && trimmed(player.substr(at - 1, 3)) == "#") {
            return trimmed(player.substr(0, at));
        }
    }
    return player;
}

/// Someone who copies a command line keeps the quotes that were meant for the shell.
std::string_view withoutOuterQuotes(std::string_view text) {
    const bool quoted =
        text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return quoted ? text.substr(1, text.size() - 2) : text;
}

/// Where the `=` of NAME=PLAYER is.
std::size_t endOfName(std::string_view text) {
    const std::size_t end = text.find_first_of("=:", 1);
    return end != NOWHERE && text[end] == '=' ? end : NOWHERE;
}

/// `[NAME=]PLAYER`, perhaps in quotes and with a comment. A command in a quoted cell has none.
PlayerSpec entrantAsWritten(std::string_view text, bool quotedCell, const Rules& rules) {
    if (text.starts_with('\'')) text = withoutOuterQuotes(withoutComment(text));
    const std::size_t start = endOfName(text) + 1;  // 0 if there is no name
    const std::string name(text.substr(0, start));
    const std::string_view rest = trimmed(text.substr(start));
    const std::string_view player = withoutOuterQuotes(quotedCell ? rest : withoutRemark(rest));
    try {
        return parseEntrant(name + std::string(player), rules);
    } catch (const BadInput&) {
        if (withoutComment(player) == player) throw;
        return parseEntrant(name + std::string(withoutComment(player)), rules);
    }
}

/// Removes the first cell and its separator. The `last` one takes the rest of the row, unless it is
/// quoted, so that a command keeps its commas.
std::string takeCell(std::string_view& row, std::string_view separators, bool last = false) {
    row = trimmed(row, " ");
    std::string cell;
    std::size_t end = 0;
    if (row.starts_with('"')) {
        for (end = 1; !row.substr(end).starts_with('"') || row.substr(end).starts_with("\"\"");) {
            if (end == row.size()) throw BadInput("a quotation mark is not closed");
            cell += row[end];
            end += row[end] == '"' ? 2 : 1;
        }
        ++end;
    } else if (last) {
        const std::string_view rest = std::exchange(row, "");
        // Empty cells may follow, but `\;` is the shell's.
        return std::string(rest.ends_with("\\;") ? rest : trimmed(trimmed(rest, separators)));
    }
    const std::size_t next = std::min(row.find_first_of(separators, end), row.size());
    const std::string_view unquoted = row.substr(end, next - end);
    cell += end > 0 ? withoutComment(unquoted) : unquoted;
    row.remove_prefix(std::min(next + 1, row.size()));
    return std::string(trimmed(cell));
}

/// Which cells of a row hold what.
struct RosterColumns {
    std::string separators;
    std::size_t count = 2;
    std::size_t name = 0;
    std::size_t player = 1;

    PlayerSpec entrantIn(std::string_view row, const Rules& rules) const {
        std::vector<std::string> cells(count);
        bool quoted = false;
        for (std::size_t i = 0; i < count; ++i) {
            if (i == player) quoted = trimmed(row, " ").starts_with('"');
            cells[i] = takeCell(row, separators, i + 1 == count);
        }
        if (!isBlank(withoutComment(row))) {
            throw BadInput(
                "there are too many cells; a header such as name,player,email says which to read");
        }
        if (cells[player].empty()) {
            throw BadInput("there is no player in this row; start a title or comment with #");
        }
        const PlayerSpec entrant = entrantAsWritten(cells[player], quoted, rules);
        return name >= count || cells[name].empty() ? entrant : withName(entrant, cells[name]);
    }
};

std::optional<RosterColumns> columnsNamedBy(std::string_view header) {
    const std::size_t first = header.find_first_of(CELL_SEPARATORS);
    const std::string separators(first == NOWHERE ? "" : header.substr(first, 1));
    std::vector<std::string> cells;
    while (!header.empty()) cells.push_back(lowerCase(takeCell(header, separators)));
    const auto placeOf = [&](std::initializer_list<std::string_view> words) {
        for (const std::string_view word : words) {
            const auto found = std::ranges::find(cells, word);
            if (found != cells.end()) return static_cast<std::size_t>(found - cells.begin());
        }
        return NOWHERE;
    };
    const std::size_t player = placeOf({"command", "player", "players", "bot", "program", "agent"});
    std::size_t name = placeOf({"name", "student", "team", "player"});
    if (player == NOWHERE) return std::nullopt;
    if (name == player) name = NOWHERE;
    if (name == NOWHERE && cells.size() == 2) name = 1 - player;
    return RosterColumns{separators, cells.size(), name, player};
}

/// With no header, the line has whichever form makes a player of it.
PlayerSpec entrantInAnyForm(std::string_view line, const Rules& rules) {
    const std::size_t colon = line.find(':');
    const std::size_t gap = line.find_first_of(CELL_SEPARATORS);
    // What is wrong with the likeliest form is what the person wants to hear.
    const bool looksLikeCells = gap < colon && endOfName(line) == NOWHERE;
    std::optional<BadInput> complaint;
    const auto attempt = [&](const RosterColumns& columns, bool likeliest) {
        try {
            return std::optional(columns.entrantIn(line, rules));
        } catch (const BadInput& error) {
            if (!complaint || likeliest) complaint = error;
            return std::optional<PlayerSpec>();
        }
    };
    // A command may end in a comma, so empty cells are looked for only if it fails as it stands.
    for (const char* separators : {line.starts_with('"') ? ",;\t" : "", ",;\t"}) {
        if (auto entrant = attempt({separators, 1, NOWHERE, 0}, false)) return *entrant;
    }
    for (const char separator : CELL_SEPARATORS) {
        const bool likeliest = looksLikeCells && line[gap] == separator;
        if (auto entrant = attempt({{separator}}, likeliest)) return *entrant;
    }
    throw BadInput(complaint.value());
}

class RosterReader {
public:
    explicit RosterReader(const Rules& rules) : rules_(rules) {}

    /// `typed` is the line before its dashes and quotes were made plain.
    void take(const std::string& line, std::string_view typed) {
        const bool namesSeparator = lowerCase(line).starts_with("sep=") && line.size() <= 5;
        if (isBlank(withoutComment(line)) || namesSeparator) return;
        try {
            entrants.push_back(entrantIn(withLettersInUtf8(line)));
        } catch (const BadInput&) {
            if (!entrants.empty() || columns_) throw;
            columns_ = columnsNamedBy(withoutComment(line));
            if (!columns_) throw;
            return;
        }
        if (entrants.size() > MAX_ENTRANTS) {
            throw BadInput(fmt::format("there are more than {} players", MAX_ENTRANTS));
        }
        if (typed != line) restoreCommand(entrants.back(), typed);
    }

    std::vector<PlayerSpec> entrants;

private:
    PlayerSpec entrantIn(std::string_view line) const {
        const bool isTable = columns_ && columns_->count > 1;
        return isTable ? columns_->entrantIn(line, rules_) : entrantInAnyForm(line, rules_);
    }

    /// A folder may well have a long dash or a curly apostrophe in its name.
    void restoreCommand(PlayerSpec& entrant, std::string_view typed) const {
        try {
            const std::string command = entrantIn(typed).command;
            if (plainText(command) == entrant.command) entrant.command = command;
        } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): it needed to be made plain
        }
    }

    Rules rules_;
    std::optional<RosterColumns> columns_;
};

/// Removes the first line of 8-bit text, as LineReader counts them.
std::string_view takeTypedLine(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find_first_of("\r\n"));
    bytes.remove_prefix(line.size());
    bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : std::min<std::size_t>(bytes.size(), 1));
    return trimmed(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0), " ");
}

}  // namespace

PlayerSpec withName(PlayerSpec player, std::string_view name) {
    name = trimmed(name);
    if (name.empty() || printable(name, PlayerSpec::LONGEST_NAME) != name) {
        throw BadInput(
            fmt::format("a player's name must be 1 to {} characters, with no control codes",
                        PlayerSpec::LONGEST_NAME));
    }
    player.name = name;
    return player;
}

PlayerSpec parseEntrant(std::string_view text, const Rules& rules) {
    const std::size_t end = text.starts_with('=') ? endOfName(text) : NOWHERE;
    const PlayerSpec player =
        end == NOWHERE
            ? PlayerSpec::parse(text, rules)
            : withName(PlayerSpec::parse(text.substr(end + 1), rules), text.substr(0, end));
    if (player.isHuman())
        throw BadInput("a tournament is for computer players; `play` takes a human");
    return player;
}

std::vector<PlayerSpec> readRoster(std::istream& in, const Rules& rules) {
    std::string bytes(MAX_FILE_BYTES + 1, '\0');
    bytes.resize(in.read(bytes.data(), std::ssize(bytes)).gcount());
    if (bytes.size() > MAX_FILE_BYTES) {
        throw BadInput(fmt::format("the file is larger than {} MB", MAX_FILE_BYTES >> 20));
    }
    std::istringstream text(bytes);
    std::string_view typed = bytes;
    LineReader lines(text);
    RosterReader roster(rules);
    while (const std::optional<TextLine> line = lines.next()) {
        try {
            if (line->tooLong) throw BadInput(LineReader::tooLongMessage());
            roster.take(line->text, takeTypedLine(typed));
        } catch (const BadInput& error) {
            throw line->error(error.what());
        }
    }
    if (roster.entrants.empty()) throw BadInput("the roster names no player");
    return std::move(roster.entrants);
}

}  // namespace connect4
