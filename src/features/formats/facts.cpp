// What stands beside a position. JSON's members, a table's columns, PGN's tags and the lines
// around a picture all become facts, so that each name means the same in every form.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::string_view BOARD_NAMES = "board grid cells squares fen state observation";

constexpr auto ROLE_NAMES = std::to_array<std::pair<Role, std::string_view>>({
    {Role::ID, "id index"},
    {Role::RED_NAME, "red white player1"},
    {Role::BLACK_NAME, "black yellow player2"},
    {Role::POSITION, BOARD_NAMES},
    {Role::POSITION, "position positions pos moves sequence movelist movehistory pgn"},
    {Role::START,
     "startfen startpos startposition startboard startstate startingposition "
     "initialfen initialposition initialboard initialstate"},
    {Role::MOVER,
     "tomove sidetomove playertomove toplay stm mover turn whoseturn currentturn mark "
     "player currentplayer activeplayer nextplayer next side color colour"},
    {Role::COLUMNS, "columns cols width numcolumns numcols ncols boardwidth"},
    {Role::ROWS, "rows height numrows nrows boardheight"},
    {Role::CONNECT, "connect inarow xinrow connectn toconnect winlength"},
    {Role::DIAGONALS, "diagonals"},
    {Role::SCORE, "score scores movescore"},
    {Role::MAYBE_SCORE, "value eval expected result class"},
    {Role::MAYBE_START, "start initial"},
    {Role::MAYBE_RULE, "size boardsize k openspielgamename"},
});

/// Whether the word is in a list with spaces between.
bool isListed(std::string_view word, std::string_view list) {
    const std::vector<std::string_view> words = split(list, " ");
    return std::ranges::find(words, word) != words.end();
}

/// The words of `first_player`, `firstPlayer` or `First player`, in small letters.
std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (!isLetter(name[at])) continue;
        const char before = at > 0 ? name[at - 1] : ' ';
        if (!isLetter(before) || (isUpper(name[at]) && !isUpper(before))) words.emplace_back();
        words.back() += toLower(name[at]);
    }
    return words;
}

/// The role of a name that is not known, by the words in it.
Role guessRole(std::string_view name) {
    const std::vector<std::string> words = wordsOfName(name);
    const auto hasAny = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const auto& word) { return isListed(word, list); });
    };
    if (hasAny("valid legal best last full open name time elo rating wins")) return Role::NOTE;
    if (hasAny("start starting initial opening") && hasAny("fen position board moves"))
        return Role::MAYBE_START;
    if (hasAny("rows cols columns connect inarow variant rules gravity popout misere"))
        return Role::MAYBE_RULE;
    if (hasAny("turn player side mover mark color colour whose who starter starts") ||
        (hasAny("to") && hasAny("move play")) ||
        (hasAny("first next active current") && !hasAny("move column col action")))
        return Role::MAYBE_MOVER;
    return !words.empty() && words.back() == "id" ? Role::ID : Role::NOTE;
}

bool isYesOrNo(std::string_view value) {
    return isListed(lowerCase(value), "true false yes no");
}

/// "2" for "Player 2" or "player_2".
std::string_view withoutPlayer(std::string_view value) {
    return lowerCase(value).starts_with("player") ? trimmed(value.substr(6), " _") : value;
}

void takeMover(const Fact& fact, FormOptions& options) {
    const std::string_view side = withoutPlayer(fact.value);
    const bool isSide = namesASide(side) && !isYesOrNo(side);
    if (fact.role == Role::MOVER && isSide) {
        options.movers.emplace_back(side);
        return;
    }
    // A `player` may be a person's name, and a `turn` may count the moves.
    const std::string name = plainName(fact.name);
    const bool isHarmless = name == "player" || (name.ends_with("turn") && allDigits(side));
    const bool isName = fact.role == Role::RED_NAME || fact.role == Role::BLACK_NAME;
    if (fact.role == Role::MOVER ? !isHarmless
                                 : isYesOrNo(side) || namesASide(isName ? fact.value : side))
        options.unclear = inQuotes(fact.name);
}

Rules statedRules(const Facts& facts, const Rules& usual) {
    std::map<Role, int> stated;
    for (const Fact& fact : facts) {
        if (fact.role < Role::COLUMNS || fact.role > Role::DIAGONALS || fact.value.empty())
            continue;
        const bool isAnswer = fact.role == Role::DIAGONALS && isYesOrNo(fact.value);
        const std::optional<int> value =
            isAnswer ? static_cast<int>(isListed(lowerCase(fact.value), "true yes"))
                     : numberIn(fact.value);
        if (!value)
            throw BadInput(inQuotes(fact.name) + " must be a whole number, not " +
                           inQuotes(fact.value));
        if (stated.emplace(fact.role, *value).first->second != value)
            throw BadInput(inQuotes(fact.name) + " contradicts what stands before it");
    }
    if (stated.empty()) return usual;
    const auto valueOf = [&](Role role, int fallback) {
        return stated.emplace(role, fallback).first->second;
    };
    return fromInput<Rules>(valueOf(Role::COLUMNS, usual.columns()),
                            valueOf(Role::ROWS, usual.rows()),
                            valueOf(Role::CONNECT, usual.toConnect()),
                            valueOf(Role::DIAGONALS, usual.diagonals() ? 1 : 0) != 0);
}

/// Passes a value that only repeats the rules, such as "7x6" or "connect4".
void checkPossibleRule(const Fact& fact, const Rules& rules) {
    const std::string value = lowerCase(fact.value);
    const auto isUsualWord = [](const std::string& word) {
        return isListed(word,
                        "x c connect four cfour connectfour connectx standard classic in a row");
    };
    const auto isUsualNumber = [&](std::string_view word) {
        const int number = parseInteger<int>(word).value_or(rules.rows());
        return number == rules.columns() || number == rules.rows() || number == rules.toConnect() ||
               number == rules.squares();
    };
    if (std::ranges::all_of(wordsOfName(value), isUsualWord) &&
        std::ranges::all_of(split(value, "abcdefghijklmnopqrstuvwxyz _-,[]()"), isUsualNumber))
        return;
    throw BadInput(
        fmt::format("{} is {}, which may mean other rules than {}; give the rules as "
                    "columns, rows and connect, or leave it out",
                    inQuotes(fact.name), inQuotes(fact.value), rules.describe()));
}

Reading readValue(const Fact& fact, FormOptions options) {
    options.format.reset();
    options.scoresStandApart = true;
    std::string text(trimmed(fact.value, " \n"));
    if (arrayIn(text).empty() && !startsPgn(text)) std::ranges::replace(text, '\n', '/');
    std::ranges::replace(text, '\n', ' ');
    return readLine(text, options);
}

bool holdsDiscs(const Fact& fact, const Rules& rules) {
    try {
        return readValue(fact, {{rules}}).board.discCount() > 0;
    } catch (const BadInput& error) {
        return error.remedy() != Remedy::NONE;
    }
}

/// Whether the boards have the same discs, whichever side is called Red.
bool haveSameDiscs(const Board& one, const Board& other) {
    bool same = true;
    bool swapped = true;
    for (int column = 0; column < one.rules().columns(); ++column) {
        if (one.height(column) != other.height(column)) return false;
        for (int row = 0; row < one.height(column); ++row)
            (one.sideAt({column, row}) == other.sideAt({column, row}) ? swapped : same) = false;
    }
    return same || swapped;
}

/// Where a position is given twice, the moves are read, and the board must agree with them.
Reading readPosition(const Entry& entry, FormOptions options) {
    std::vector<decltype(entry.read)> versions;
    if (entry.read) versions.push_back(entry.read);
    for (const Fact& fact : entry.facts) {
        if (fact.role != Role::POSITION || fact.value.empty()) continue;
        const bool isStatus =
            plainName(fact.name) == "state" &&
            isListed(lowerCase(fact.value), "playing active running ongoing finished over done");
        const bool isBoard = isListed(plainName(fact.name), BOARD_NAMES);
        if (!isStatus)
            versions.insert(isBoard ? versions.end() : versions.begin(),
                            std::bind_front(readValue, fact));
        if (versions.size() > 4) throw BadInput("it names too many positions");
    }
    if (versions.empty())
        throw BadInput(
            R"(the position is empty, or there is no "board", "position", "moves" or "steps")");
    Reading reading = versions[0](options);
    // Only the discs are compared, so the side to move need only fit their counts.
    options.movers.assign(reading.board.discCount() % 2 == 0 ? 1 : 0, "red");
    try {
        for (std::size_t i = 1; i < versions.size(); ++i) {
            if (!haveSameDiscs(reading.board, versions[i](options).board))
                throw BadInput("they have different discs");
        }
    } catch (const BadInput& error) {
        throw error.within("its moves and its board are different positions");
    }
    return reading;
}

/// Adds the scores among the facts to those that came with the position.
void takeScores(const Facts& facts, Reading& reading) {
    std::vector<std::string> texts;
    std::string columns;
    for (const Fact& fact : facts) {
        if (fact.role == Role::SCORE) texts.push_back(fact.value);
        if (fact.role == Role::COLUMN_SCORE)
            columns += (fact.value.empty() ? "-" : fact.value) + ' ';
    }
    if (!columns.empty()) texts.push_back(columns);
    const auto other = std::ranges::find(facts, Role::MAYBE_SCORE, &Fact::role);
    if (texts.empty() && other != facts.end()) texts.push_back(other->value);

    Claim& claim = reading.claim;
    for (const std::string& text : texts) {
        const Claim more = readClaim(text, reading.board);
        if (!more.score) continue;
        if ((claim.score && claim.score != more.score) ||
            (!claim.columns.empty() && !more.columns.empty() && claim.columns != more.columns))
            throw BadInput("its scores contradict each other");
        if (claim.columns.empty()) claim = more;
    }
    if (!claim.score) throw BadInput("there is no score to check");
}

Reading readWithFacts(const Entry& entry, FormOptions options) {
    options.rules = statedRules(entry.facts, options.rules);
    for (const Fact& fact : entry.facts) {
        if (fact.value.empty()) continue;
        if (fact.role == Role::MAYBE_RULE) checkPossibleRule(fact, options.rules);
        if (fact.role == Role::MOVER || fact.role == Role::MAYBE_MOVER ||
            fact.role == Role::RED_NAME || fact.role == Role::BLACK_NAME)
            takeMover(fact, options);
        if (fact.role == Role::MAYBE_START && holdsDiscs(fact, options.rules)) {
            throw BadInput(inQuotes(fact.name) +
                           " may be where the moves start from; call it start_position if it is, "
                           "or leave it out");
        }
        if (fact.role != Role::START) continue;
        if (options.start) throw BadInput("it has two starting positions");
        FormOptions ofStart{options};
        ofStart.movers.clear();
        options.start = readValue(fact, ofStart);
    }
    return readPosition(entry, options);
}

bool isSideWord(std::string_view word) {
    return namesASide(word) && word != "a" && word != "I";
}

/// Finds "X to move", "X's turn", "connect 5" and "5 in a row".
Facts factsInPhrases(const std::vector<std::string_view>& words) {
    Facts facts;
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
        const std::string word(words[at]);
        const std::string next = lowerCase(words[at + 1]);
        const std::string third = at + 2 < words.size() ? lowerCase(words[at + 2]) : "";
        const std::string owner = word.ends_with("'s") ? word.substr(0, word.size() - 2) : "";
        if (isSideWord(word) && next == "to" && isListed(third, "move play"))
            facts.push_back({"to move", word});
        if (isSideWord(owner) && isListed(next, "turn move")) facts.push_back({"to move", owner});
        if (lowerCase(word) == "connect" && allDigits(next)) facts.push_back({"connect", next});
        if (allDigits(word) && next == "in" && third == "a") facts.push_back({"connect", word});
    }
    return facts;
}

}  // namespace

std::string plainName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::erase_if(plain, [](char c) { return !isLetter(c) && !isDigit(c); });
    return plain;
}

Role roleOf(std::string_view name) {
    static const auto ROLES = [] {
        std::map<std::string_view, Role> roles;
        for (const auto& [role, names] : ROLE_NAMES) {
            for (const std::string_view each : split(names, " ")) roles.emplace(each, role);
        }
        return roles;
    }();
    const std::string plain = plainName(name);
    if (const auto known = ROLES.find(plain); known != ROLES.end()) return known->second;
    return plain.size() == 6 && plain.starts_with("score") ? Role::COLUMN_SCORE : guessRole(name);
}

Facts factsInText(std::string_view text) {
    std::string withEmoji;
    for (const char32_t character : cellsOfRun(text)) appendCharacter(withEmoji, character);
    const std::vector<std::string_view> words = split(withEmoji, " \t:;,.!()=\"");
    Facts facts = factsInPhrases(words);
    const std::size_t colon = text.find_first_of(":=");
    if (facts.empty() && colon != std::string_view::npos) {
        const Fact fact{std::string(trimmed(text.substr(0, colon))),
                        std::string(trimmed(text.substr(colon + 1), " \t;,\"'"))};
        const bool countsMoves = plainName(fact.name) == "turn" && allDigits(fact.value);
        if (fact.role >= Role::START && !fact.value.empty() && !countsMoves) facts.push_back(fact);
    }
    const auto speaksOfTurns = [](std::string_view word) {
        return isListed(lowerCase(word), "move moves turn play plays next current first you your");
    };
    if (facts.empty() && std::ranges::any_of(words, speaksOfTurns) &&
        std::ranges::any_of(words, isSideWord))
        facts.push_back({std::string(text), "yes", Role::MAYBE_MOVER});
    return facts;
}

std::optional<std::string> Entry::id() const {
    auto found = std::ranges::find_if(facts, [](const Fact& fact) {
        return fact.role == Role::ID && plainName(fact.name) == "id";
    });
    if (found == facts.end()) found = std::ranges::find(facts, Role::ID, &Fact::role);
    return found == facts.end() ? std::nullopt : std::optional(found->value);
}

Entry refusedEntry(std::size_t line, std::string text, const std::string& cause) {
    return {line, std::move(text), {}, [cause](const FormOptions&) -> Reading {
                throw BadInput(cause);
            }};
}

Reading readEntry(const Entry& entry, const ReadingOptions& options) {
    FormOptions own{options};
    if (options.toMove) own.movers.push_back(*options.toMove);
    Reading reading = entry.form == nullptr
                          ? readWithFacts(entry, own)
                          : readAs(entry.form, [&] { return readWithFacts(entry, own); });
    for (const Fact& fact : entry.facts) {
        if (fact.role == Role::RED_NAME) reading.names[0] = fact.value;
        if (fact.role == Role::BLACK_NAME) reading.names[1] = fact.value;
        if (fact.role == Role::MAYBE_SCORE) checkResult(fact.value, reading);
    }
    if (reading.asDrawn) std::swap(reading.names[0], reading.names[1]);
    if (!entry.note.empty()) reading.notes.push_back(entry.note);
    if (reading.board.rules() != options.rules && !reading.saved)
        reading.notes.push_back("It has its own rules: " + reading.board.rules().describe() + '.');

    if (options.expectScore) {
        takeScores(entry.facts, reading);
    } else if (reading.claim.couldBeMoves && !options.isList) {
        throw BadInput(
            "what follows the moves could be a score or more moves; write the moves "
            "together, and leave out any score");
    } else if (reading.claim.couldBeMoves || (reading.claim.score && !options.isList)) {
        reading.notes.emplace_back(
            "A number after the position is read as a score, which `solve --check` checks.");
    }
    return reading;
}

bool isProse(std::string_view text) {
    text = trimmed(text, " \t\",;*");
    if (text.empty() || text.size() > LineReader::MAX_LINE_BYTES) return false;
    if (text.ends_with(':')) return true;
    if (std::ranges::none_of(text, isLetter) || text.find("pos=") != std::string_view::npos)
        return false;
    if (text.find(' ') != std::string_view::npos && !factsInText(text).empty()) return true;
    const std::vector<std::string_view> words = split(text, " \t,;|\"");
    const std::string first = words.empty() ? "" : lowerCase(words[0]);
    if (first.size() < 2 || first == Notation::START || first[1] == '_' || !isLetter(first[0]) ||
        first.find('/') != std::string::npos)
        return false;
    const bool isCapitalised = isUpper(words[0][0]) && !isUpper(words[0][1]) && !isDigit(first[1]);
    const bool hasOtherLetters =
        std::ranges::any_of(first, [](char c) { return c > 'l' || c == ':'; });
    return isCapitalised || (hasOtherLetters && words.size() > 1 && !isDigit(first[1]) &&
                             !looksLikeSquares(cellsOfRun(first)) && !cellOfWord(first));
}

}  // namespace connect4
