// What a person types in the plain view, as named steps.
#pragma once

#include <algorithm>
#include <string>

/// Words or columns, each on a line of its own.
inline std::string typed(const std::string& answers) {
    std::string text = answers + ' ';
    std::ranges::replace(text, ' ', '\n');
    return text;
}

namespace menu {

inline const std::string TWO_HUMANS = typed("1");
inline const std::string AGAINST_COMPUTER = typed("2");
inline const std::string CONTINUE = typed("4");
inline const std::string PERFECT = typed("3");
inline const std::string PERSON_FIRST = typed("1");
inline const std::string COMPUTER_FIRST = typed("2");

inline std::string number(int value) {
    return typed(std::to_string(value));
}

inline std::string randomWithSeed(int seed) {
    return typed("1") + number(seed);
}

inline std::string minimaxAtDepth(int depth) {
    return typed("2") + number(depth);
}

inline std::string level(int level) {
    return typed("4") + number(level);
}

inline std::string rules(int columns, int rows, int toConnect, bool diagonals) {
    return typed("7") + number(columns) + number(rows) + number(toConnect) +
           typed(diagonals ? "y" : "n");
}

}  // namespace menu

/// What follows the last `Moves:` of a transcript.
inline std::string lastMoves(const std::string& transcript) {
    const std::size_t start = transcript.rfind("\nMoves: ") + 8;
    return transcript.substr(start, transcript.find('\n', start) - start);
}
