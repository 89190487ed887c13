// Reads text as the commands that take a list do, with no engine behind it.
#pragma once

#include <istream>
#include <sstream>
#include <string>

#include "features/formats/position_list.hpp"
#include "support/program.hpp"

inline std::string times(int count, const std::string& text) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

struct ListFlags {
    connect4::InputFlags input{};
    bool zeroBased = false;
    bool check = false;
};

/// Answers each position with its name, its id after `@` and, under `check`, its stated scores.
inline int listInto(const connect4::Console& console, const ListFlags& flags = {}) {
    using namespace connect4;
    const auto withId = [](const std::string& name, const std::optional<std::string>& id) {
        return id ? name + '@' + *id : name;
    };
    const auto answer = [&](const ListedPosition& position, const SearchLimits&) {
        std::string line = withId(position.name, position.id);
        if (!flags.check) return Answer{line};
        line += (position.claim.weak ? "~" : "=") + std::to_string(position.claim.score.value());
        for (const auto& score : position.claim.columns)
            line += score ? ',' + std::to_string(*score) : ",-";
        return Answer{line};
    };
    const auto refuse = [&](const ListItem& refused) { return withId("?", refused.id); };
    Options options;
    options.zeroBased = flags.zeroBased;
    return answerPositions(flags.input, options, console, {}, answer, {flags.check, refuse})
        .exitStatus();
}

/// The same for a whole text. The answers have spaces between them, and `?` is a refusal.
inline Output listOf(const std::string& text, const ListFlags& flags = {}) {
    WholeInput whole(text);
    std::istream in(&whole);
    std::ostringstream out;
    std::ostringstream err;
    const int status = listInto({in, out, err}, flags);
    std::string answers = out.str();
    std::ranges::replace(answers, '\n', ' ');
    if (!answers.empty()) answers.pop_back();
    return {status, answers, err.str()};
}

/// The rows of 44536, with these symbols for the empty square and the two sides.
inline std::string drawnWith(const std::vector<std::string>& symbols, const std::string& before,
                             const std::string& between, const std::string& after) {
    std::string text;
    for (const std::string_view row :
         {"0000000", "0000000", "0000000", "0000000", "0002000", "0021110"}) {
        text += before;
        for (std::size_t i = 0; i < row.size(); ++i)
            text += (i > 0 ? between : "") + symbols.at(row[i] - '0');
        text += after;
    }
    return text;
}

// These three are 44536 too.
inline const std::string FLAT = "[" + times(31, "0, ") + "2, 0, 0, 0, 0, 0, 2, 1, 1, 1, 0]";
inline const std::string DIGITS = drawnWith({"0", "1", "2"}, "", " ", "\n");
inline const std::string LETTERS = drawnWith({".", "x", "o"}, "", "", "\n");
/// 45 if 1 began, and 54 if 2 did.
inline const std::string EVEN_FLAT = "[" + times(38, "0, ") + "1, 2, 0, 0]";
inline const std::string FIVE_EMPTY_ROWS = times(5, ". . . . . . .\n");
