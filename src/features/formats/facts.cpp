// What stands beside a position. JSON's members, a table's columns, PGN's tags and the lines
// around a picture all become facts, so that each name means the same in every form.
#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::string_view BOARD_NAMES = "board grid cells squares fen state observation";

constexpr auto ROLE_NAMES = std::to_array<std::pair<Role, std::string_view>>({
    {Role::POSITION, BOARD_NAMES},
    {Role::POSITION, "position positions pos moves sequence movelist movehistory pgn"},
    {Role::SCORE, "score scores movescore"},
    {Role::ID, "id index"},
    {Role::RED_NAME, "red white player1"},
    {Role::BLACK_NAME, "black yellow player2"},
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
    {Role::MAYBE_SCORE, "value eval expected result class"},
    {Role::MAYBE_START, "start initial"},
    {Role::MAYBE_RULE, "size boardsize k openspielgamename"},
});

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

int statedNumber(const Facts& facts, Role role, int usual) {
    std::optional<int> stated;
    for (const Fact& fact : facts) {
        if (fact.role != role || fact.value.empty()) continue;
        std::optional<int> value = numberIn(fact.value);
        if (isListed(lowerCase(fact.value), "true yes")) value = 1;
        if (isListed(lowerCase(fact.value), "false no")) value = 0;
        const std::string name = inQuotes(fact.name);
        if (!value) throw BadInput(name + " must be a whole number, not " + inQuotes(fact.value));
        if (stated && stated != value) throw BadInput(name + " contradicts what stands before it");
        stated = value;
    }
    return stated.value_or(usual);
}

/// Passes a value that only repeats the rules, such as "7x6" or "connect4".
void checkPossibleRule(const Fact& fact, const Rules& rules) {
    const std::string usual = fmt::format(
        "x c connect four cfour connectfour connectx standard classic in a row {} {} {} {}",
        rules.columns(), rules.rows(), rules.toConnect(), rules.squares());
    const auto isUsual = [&](std::string_view word) { return isListed(word, usual); };
    const std::string value = lowerCase(fact.value);
    if (std::ranges::all_of(wordsOfName(value), isUsual) &&
        std::ranges::all_of(split(value, "abcdefghijklmnopqrstuvwxyz _-,[]()×"), isUsual))
        return;
    throw BadInput(fmt::format("{} is {}, which may mean other rules than {}; leave it out",
                               inQuotes(fact.name), inQuotes(fact.value), rules.describe()));
}

void takeMover(const Fact& fact, FormOptions& options) {
    const bool isName = fact.role == Role::RED_NAME || fact.role == Role::BLACK_NAME;
    std::string_view side = fact.value;
    if (!isName && lowerCase(side).starts_with("player")) side = trimmed(side.substr(6), " _");
    const bool isAnswer = isListed(lowerCase(side), "true false yes no");
    // A `player` may be a person's name, and a `turn` may count the moves.
    const std::string name = plainName(fact.name);
    const bool isHarmless = name == "player" || (name.ends_with("turn") && allDigits(side));
    if (fact.role == Role::MOVER && namesASide(side) && !isAnswer) {
        options.movers.emplace_back(side);
    } else if (fact.role == Role::MOVER ? !isHarmless : isAnswer || namesASide(side)) {
        options.unclear = inQuotes(fact.name);
    }
}

Reading readValue(const Fact& fact, FormOptions options) {
    options.scoresStandApart = true;
    std::string text(trimmed(fact.value, " \n"));
    // The lines of a picture become the rows of a board on one line.
    if (arrayIn(text).empty() && !startsPgn(text)) std::ranges::replace(text, '\n', '/');
    return readLine(text, options);
}

void checkPossibleStart(const Fact& fact, const FormOptions& options) {
    const auto start = tryToRead([&] { return readValue(fact, {{options.rules}}); });
    const bool isList = !arrayIn(fact.value).empty() || std::ranges::count(fact.value, '/') > 2;
    if (start ? start->board.discCount() == 0 : !isList && !numberIn(fact.value)) return;
    throw BadInput(inQuotes(fact.name) +
                   " may be where the moves start from; call it start_position, or leave it out");
}

/// Where a position is given twice, the moves are read, and the board must agree with them.
Reading readPosition(const Entry& entry, FormOptions options) {
    std::vector<decltype(entry.read)> versions;
    if (entry.read) versions.push_back(entry.read);
    for (const Fact& fact : entry.facts) {
        if (fact.role != Role::POSITION || fact.value.empty()) continue;
        // A `state` may only say how the game is going.
        if (isListed(lowerCase(fact.value), "playing active running ongoing finished over done"))
            continue;
        const bool isBoard = isListed(plainName(fact.name), BOARD_NAMES);
        versions.insert(isBoard ? versions.end() : versions.begin(),
                        std::bind_front(readValue, fact));
        if (versions.size() > 4) throw BadInput("it names too many positions");
    }
    if (versions.empty())
        throw BadInput(R"(the position is empty, or there is no "board", "position" or "moves")");
    Reading reading = versions[0](options);
    for (std::size_t i = 1; i < versions.size(); ++i) {
        // Either symbol may stand for the side that began.
        const auto agreesWith = [&](const char* mover) {
            options.movers = {mover};
            return tryToRead([&] { return versions[i](options).board.grid(); }) ==
                   reading.board.grid();
        };
        if (!agreesWith("red") && !agreesWith("yellow"))
            throw BadInput("its moves and its board are different positions");
    }
    return reading;
}

Reading readWithFacts(const Entry& entry, FormOptions options) {
    const Facts& facts = entry.facts;
    if (facts.empty() && entry.read) return entry.read(options);
    const Rules usual = options.rules;
    options.rules = fromInput<Rules>(statedNumber(facts, Role::COLUMNS, usual.columns()),
                                     statedNumber(facts, Role::ROWS, usual.rows()),
                                     statedNumber(facts, Role::CONNECT, usual.toConnect()),
                                     statedNumber(facts, Role::DIAGONALS, usual.diagonals()) != 0);
    std::optional<Reading> start;
    for (const Fact& fact : facts) {
        if (fact.value.empty()) continue;
        if (fact.role == Role::MAYBE_RULE) checkPossibleRule(fact, options.rules);
        if (fact.role == Role::MAYBE_START) checkPossibleStart(fact, options);
        if (fact.role == Role::MOVER || fact.role == Role::MAYBE_MOVER ||
            fact.role == Role::RED_NAME || fact.role == Role::BLACK_NAME)
            takeMover(fact, options);
        if (fact.role != Role::START) continue;
        if (start) throw BadInput("it has two starting positions");
        start = readValue(fact, {{options.rules, options.zeroBased, {}, options.firstRow}});
        options.start = &*start;
    }
    return readPosition(entry, options);
}

/// Adds the scores among the facts to those that came with the position.
void takeScores(const Facts& facts, Reading& reading) {
    Claim& claim = reading.claim;
    const auto add = [&](const std::string& text) {
        const Claim more = readClaim(text, reading.board);
        if (!more.score) return;
        if ((claim.score && claim.score != more.score) ||
            (!claim.columns.empty() && !more.columns.empty() && claim.columns != more.columns))
            throw BadInput("its scores contradict each other");
        if (claim.columns.empty()) claim = more;
    };
    std::string columns;
    for (const Fact& fact : facts) {
        if (fact.role == Role::SCORE) add(fact.value);
        if (fact.role == Role::COLUMN_SCORE)
            columns += fact.value.empty() ? "- " : fact.value + ' ';
    }
    add(columns);
    const auto other = std::ranges::find(facts, Role::MAYBE_SCORE, &Fact::role);
    if (!claim.score && other != facts.end()) add(other->value);
    if (!claim.score) throw BadInput("there is no score to check");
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

bool isListed(std::string_view word, std::string_view list) {
    for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const bool startsWord = at == 0 || list[at - 1] == ' ';
        if (startsWord && list.substr(at, list.find(' ', at) - at) == word) return true;
    }
    return false;
}

std::string plainName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::erase_if(plain, [](char c) { return !isLetter(c) && !isDigit(c); });
    return plain;
}

Role roleOf(std::string_view name) {
    const std::string plain = plainName(name);
    for (const auto& [role, names] : ROLE_NAMES) {
        if (isListed(plain, names)) return role;
    }
    return plain.size() == 6 && plain.starts_with("score") ? Role::COLUMN_SCORE : guessRole(name);
}

Facts factsInText(std::string_view text) {
    std::string withEmoji;
    for (const char32_t character : cellsOfRun(text)) appendCharacter(withEmoji, character);
    const std::vector<std::string_view> words = split(withEmoji, " \t:;,.!()=\"");
    if (Facts facts = factsInPhrases(words); !facts.empty()) return facts;
    if (const std::size_t colon = text.find_first_of(":="); colon != std::string_view::npos) {
        const Fact fact{std::string(trimmed(text.substr(0, colon))),
                        std::string(trimmed(text.substr(colon + 1), " \t;,\"'"))};
        const bool countsMoves = plainName(fact.name) == "turn" && allDigits(fact.value);
        if (fact.role >= Role::START && !fact.value.empty() && !countsMoves) return {fact};
    }
    const auto speaksOfTurns = [](std::string_view word) {
        return isListed(lowerCase(word), "move moves turn play plays next current first you your");
    };
    if (std::ranges::none_of(words, speaksOfTurns) || std::ranges::none_of(words, isSideWord))
        return {};
    return {{std::string(text), "yes", Role::MAYBE_MOVER}};
}

bool isProse(std::string_view text) {
    text = trimmed(text, " \t\",;*");
    if (text.ends_with(':')) return true;
    if (std::ranges::none_of(text, isLetter) || text.find("pos=") != std::string_view::npos)
        return false;
    if (text.find(' ') != std::string_view::npos && !factsInText(text).empty()) return true;
    const std::vector<std::string_view> words = split(text, " \t,;|\"");
    const std::string first = lowerCase(words[0]);
    if (first.size() < 2 || !isLetter(first[0]) || isDigit(first[1]) || first[1] == '_' ||
        first == Notation::START || first.find('/') != std::string::npos)
        return false;
    if (isUpper(words[0][0]) && !isUpper(words[0][1])) return true;
    const auto isNoColumn = [](char c) { return c >= 'a' + Rules::MAX_COLUMNS || c == ':'; };
    return words.size() > 1 && std::ranges::any_of(first, isNoColumn) &&
           !looksLikeSquares(cellsOfRun(first)) && !cellOfWord(first);
}

void Entry::refuse(const std::string& cause) {
    std::erase_if(facts, [](const Fact& fact) { return fact.role != Role::ID; });
    read = [cause](const FormOptions&) -> Reading { throw BadInput(cause); };
}

std::optional<std::string> Entry::id() const {
    std::optional<std::string> found;
    for (const Fact& fact : facts) {
        if (fact.role == Role::ID && (!found || plainName(fact.name) == "id")) found = fact.value;
    }
    return found;
}

Reading readEntry(const Entry& entry, const ReadingOptions& options) {
    Reading reading = readWithin(entry.context, [&] { return readWithFacts(entry, {options}); });
    for (const Fact& fact : entry.facts) {
        if (fact.role == Role::MAYBE_SCORE) checkResult(fact.value, reading);
    }
    if (!entry.note.empty()) reading.notes.push_back(entry.note);
    if (reading.board.rules() != options.rules && !reading.saved)
        reading.notes.push_back("It has its own rules: " + reading.board.rules().describe() + '.');
    if (options.expectScore) takeScores(entry.facts, reading);
    return reading;
}

}  // namespace connect4
