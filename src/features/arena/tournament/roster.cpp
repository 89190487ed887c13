#include "features/arena/tournament/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <set>
#include <utility>

#include "features/formats/csv.hpp"
#include "textui/game.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

constexpr std::string_view CELL_SEPARATORS = ",;\t";
constexpr std::size_t NOWHERE = std::string_view::npos;

/// Removes a comment that begins with a lone `#` outside quotes. The shell judges any other `#`.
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

/// `[NAME=]PLAYER`, perhaps in quotes and with a comment.
PlayerSpec entrantAsTyped(std::string_view text, const Rules& rules) {
    if (text.starts_with('\'')) text = withoutOuterQuotes(withoutComment(text));
    const std::size_t start = endOfName(text) + 1;  // 0 if there is no name
    const std::string name = plainText(text.substr(0, start));
    const std::string_view player = withoutOuterQuotes(withoutRemark(trimmed(text.substr(start))));
    try {
        return parseEntrant(name + std::string(player), rules);
    } catch (const BadInput&) {
        if (const std::string plain = plainText(text); plain != text)
            return entrantAsTyped(trimmed(plain), rules);
        if (withoutComment(player) == player) throw;
        return parseEntrant(name + std::string(withoutComment(player)), rules);
    }
}

/// The first of the cells that is one of these words, the words being tried in order.
std::optional<std::size_t> columnCalled(const std::vector<std::string>& header,
                                        std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        const auto found = std::ranges::find(header, word, [](const std::string& cell) {
            return lowerCase(trimmed(plainText(cell)));
        });
        if (found != header.end()) return found - header.begin();
    }
    return std::nullopt;
}

/// Whether a cell could head a column of a school's class list, as "Last name" and "E-mail" do.
bool headsAClassList(const std::string& cell) {
    const std::string lower = lowerCase(cell);
    return std::ranges::any_of(split(lower, " _-"), [](std::string_view word) {
        return word.ends_with("name") || word.ends_with("mail") || word == "student" ||
               word == "team" || word == "id" || word == "login";
    });
}

class RosterReader {
public:
    RosterReader(std::vector<TextLine> lines, const Rules& rules)
        : lines_(std::move(lines)), rules_(rules) {}

    Roster read() {
        // Lines that are no players are titles, if a header follows them.
        std::optional<BadInput> firstError;
        for (; at_ < lines_.size(); ++at_) {
            const TextLine& line = lines_[at_];
            const bool namesSeparator =
                lowerCase(line.text).starts_with("sep=") && line.text.size() <= 5;
            if (namesSeparator || trimmed(withoutComment(plainText(line.text)), " ,;\t\"`").empty())
                continue;
            try {
                takeLine(line);
            } catch (const BadInput& error) {
                if (!firstError) firstError = line.error(error.what());
                if (!roster_.rows.empty() || separator_) break;
                if (takeHeader(line.text)) firstError.reset();
            }
        }
        if (firstError) throw BadInput(*firstError);
        if (roster_.rows.empty()) throw BadInput("the roster names no player");
        return std::move(roster_);
    }

private:
    bool takeHeader(std::string_view line) try {
        const char separator = csvSeparatorOf(line);
        std::vector<std::string> cells = cellsFromHere(separator);
        while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
        player_ = columnCalled(cells, {"command", "player", "players", "bot", "program", "agent"});
        std::optional<std::size_t> name =
            columnCalled(cells, {"name", "student", "team", "player"});
        const bool isClassList = cells.size() > 1 && std::ranges::any_of(cells, headsAClassList);
        if (!player_ && !name && !isClassList) return false;
        if (name == player_) name.reset();
        if (player_ && !name && cells.size() == 2) name = 1 - *player_;
        // A lone `player` heads a plain list.
        if (player_ && cells.size() == 1) return true;
        separator_ = separator;
        roster_.columns = std::move(cells);
        roster_.nameColumn = name;
        return true;
    } catch (const BadInput&) {
        return false;
    }

    void takeLine(const TextLine& line) {
        if (!separator_) {
            roster_.rows.push_back({line.number, {}, entrantInAnyForm(line.text)});
            return;
        }
        Roster::Row row{line.number, rowOf(*separator_, roster_.columns.size(), player_)};
        if (player_ && !row.cells[*player_].empty()) {
            row.player = entrantIn(row.cells, roster_.nameColumn, *player_);
        }
        roster_.rows.push_back(std::move(row));
    }

    /// With no header, a line is a player, or a name and a player, or a spreadsheet's one cell.
    PlayerSpec entrantInAnyForm(std::string_view line) {
        const std::size_t gap = line.find_first_of(CELL_SEPARATORS);
        try {
            if (!line.starts_with('"')) return entrantAsTyped(line, rules_);
        } catch (const BadInput&) {
            if (gap == NOWHERE) throw;
        }
        const std::vector<std::string> cells =
            rowOf(csvSeparatorOf(line.substr(0, line.find(':'))), 2, 1);
        return cells[1].empty() ? entrantIn(cells, std::nullopt, 0) : entrantIn(cells, 0, 1);
    }

    PlayerSpec entrantIn(const std::vector<std::string>& cells, std::optional<std::size_t> name,
                         std::size_t player) const {
        const PlayerSpec entrant = entrantAsTyped(cells[player], rules_);
        return name && !cells[*name].empty() ? withName(entrant, plainText(cells[*name])) : entrant;
    }

    /// Exactly `count` cells. A command in the last one may hold the separator without quotes.
    std::vector<std::string> rowOf(char separator, std::size_t count,
                                   std::optional<std::size_t> player) {
        std::vector<std::string> cells = cellsFromHere(separator);
        while (cells.size() > count && cells.back().empty()) cells.pop_back();
        if (cells.size() > count) {
            const std::string& line = lines_[at_].text;
            const std::size_t start = line.find(cells[count - 1] + separator);
            if (player != count - 1 || start == NOWHERE || start == 0 || line[start - 1] == '"') {
                throw BadInput(
                    "there are too many cells; a header such as name,player,email says "
                    "which to read");
            }
            cells[count - 1] = trimmed(std::string_view(line).substr(start), {&separator, 1});
        }
        cells.resize(count);
        return cells;
    }

    /// The row that begins at the current line. A quoted cell may go on over several.
    std::vector<std::string> cellsFromHere(char separator) {
        CsvRowParser parser(separator);
        std::size_t last = at_;
        while (!parser.add(lines_[last].text)) {
            if (++last == lines_.size()) throw BadInput("a quotation mark is not closed");
        }
        at_ = last;
        return parser.cells();
    }

    std::vector<TextLine> lines_;
    std::size_t at_ = 0;
    Rules rules_;
    /// Set once a header has been read.
    std::optional<char> separator_;
    std::optional<std::size_t> player_;
    Roster roster_;
};

}  // namespace

Roster readRoster(std::istream& in, const Rules& rules) {
    std::vector<TextLine> lines;
    LineReader reader(in);
    FileSize size;
    while (std::optional<TextLine> line = reader.next()) {
        if (line->tooLong) throw line->error(LineReader::tooLongMessage());
        size.add(*line);
        // A folder's name or a gradebook's cell may well have a long dash or a curly apostrophe.
        std::string_view written = reader.asWritten();
        if (written.starts_with("\xEF\xBB\xBF")) written.remove_prefix(3);
        line->text = trimmed(written, " ");
        lines.push_back(std::move(*line));
    }
    return RosterReader(std::move(lines), rules).read();
}

PlayerSpec parseEntrant(std::string_view text, const Rules& rules) {
    const std::size_t end = text.starts_with('=') ? endOfName(text) : NOWHERE;
    const PlayerSpec player =
        end == NOWHERE ? parsePlayer(text, rules)
                       : withName(parsePlayer(text.substr(end + 1), rules), text.substr(0, end));
    if (player.isHuman()) throw BadInput("a computer player is needed here; `play` takes a human");
    return player;
}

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

std::vector<std::string> distinctLabels(const std::vector<PlayerSpec>& players) {
    std::set<std::string> taken;
    for (const PlayerSpec& player : players) taken.insert(player.label());
    std::set<std::string> seen;
    std::vector<std::string> labels;
    for (const PlayerSpec& player : players) {
        std::string label = player.label();
        if (!seen.insert(label).second) {
            for (int copy = 2; !taken.insert(label).second; ++copy) {
                label = fmt::format("{} ({})", player.label(), copy);
            }
        }
        labels.push_back(std::move(label));
    }
    return labels;
}

std::string protocolNamed(std::string_view word) {
    std::string lower = lowerCase(trimmed(word));
    if (lower == "exec" || lower == "kaggle" || lower == "codingame" || lower == "uci")
        return lower;
    throw BadInput(inQuotes(word) + " is not a protocol: use exec, kaggle, codingame or uci");
}

}  // namespace connect4::arena
