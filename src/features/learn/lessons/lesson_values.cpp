#include "features/learn/lessons/lesson_values.hpp"

#include <algorithm>
#include <string>

#include "board/text/notation.hpp"
#include "player/player.hpp"
#include "textui/text.hpp"

namespace connect4::learn::lesson_values {
namespace {

constexpr std::string_view BETWEEN_WORDS = " \t,;";
constexpr int MAX_MOVES_OF_A_SIDE = (NUM_COLUMNS * NUM_ROWS + 1) / 2;

/// In lower case, with one space between the words.
std::string tidied(std::string_view text) {
    std::string words;
    for (const std::string_view word : split(text, BETWEEN_WORDS)) {
        words += (words.empty() ? "" : " ") + lowerCase(word);
    }
    return words;
}

std::pair<std::string, std::string> firstAndRest(std::string_view text) {
    const std::string words = tidied(text);
    const std::size_t space = std::min(words.find(' '), words.size());
    return {words.substr(0, space), std::string(trimmed(words.substr(space)))};
}

/// The number in a text that is `start` and a number.
std::optional<int> movesAfterWords(const std::string& text, std::string_view start) {
    if (!text.starts_with(start)) return std::nullopt;
    return readInteger(text.substr(start.size()), 1, MAX_MOVES_OF_A_SIDE, "the number of moves");
}

template <class Read>
auto sortedList(std::string_view text, Read read) {
    std::vector<decltype(read(text))> items;
    const std::string words = tidied(text);
    if (words == "none") return items;
    if (words.empty()) throw BadInput("the list is missing; for an empty one write \"none\"");
    for (const std::string_view word : split(words, " ")) items.push_back(read(word));
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

std::optional<Side> sideNamed(const std::string& word) {
    if (word == "red") return Side::RED;
    if (word == "black") return Side::BLACK;
    return std::nullopt;
}

/// A method counts as a winning plan.
Idea ideaNamed(std::string_view word) {
    if (const std::optional<Idea> idea = ideaCalled(word)) return *idea;
    if (std::ranges::count(METHOD_WORDS, word, &MethodWord::word) > 0) return Idea::WINNING_PLAN;
    const auto wordOf = [](const auto& entry) { return std::string(entry.word); };
    throw BadInput(inQuotes(word) + " is not an idea: use one of " + listed(IDEAS, wordOf, ", ") +
                   ", " + listed(METHOD_WORDS, wordOf, ", "));
}

}  // namespace

std::vector<int> movesAfter(const std::vector<int>& before, std::string_view text) {
    if (trimmed(text).empty()) throw BadInput("the moves are missing");
    const std::vector<int> all = Notation().play(analysisBoard(Rules{}, before), text).moves();
    return {all.begin() + std::ssize(before), all.end()};
}

std::vector<int> columns(std::string_view text) {
    return sortedList(text, [](std::string_view word) { return Notation().readColumn(word); });
}

std::vector<Square> squares(std::string_view text) {
    return sortedList(text, [](std::string_view word) {
        const Square square{word.front() - 'a', word.back() - '1'};
        if (word.size() == 2 && Rules{}.contains(square)) return square;
        throw BadInput(inQuotes(word) + " is not a square: they go from a1 to g6");
    });
}

std::vector<Idea> ideas(std::string_view text) {
    return sortedList(text, ideaNamed);
}

claim::Result result(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    if (first == "draw" && rest.empty()) return {};
    if (const std::optional<Side> winner = sideNamed(first)) {
        const std::optional<int> moves = movesAfterWords(rest, "wins in ");
        if (moves || rest == "wins") return {winner, moves};
    }
    throw BadInput(inQuotes(text) + " is not a result such as red wins, black wins in 3 or draw");
}

claim::Threats threats(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    const std::optional<Side> side = sideNamed(first);
    if (!side) throw BadInput("say whose threats they are, as in \"threats: red c1 f1\"");
    return {*side, squares(rest)};
}

claim::MoveIdea moveIdea(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    if (rest.empty()) throw BadInput("give a column and its idea, as in \"idea: 3 double\"");
    ideaNamed(rest);  // refuses an unknown word
    return {Notation().readColumn(first), rest};
}

Puzzle goal(std::string_view text) {
    using enum Puzzle::Goal;
    const std::string words = tidied(text);
    if (words == "win") return {.goal = KEEP_WIN, .playFor = Puzzle::TO_THE_END};
    if (words == "draw") return {.goal = HOLD, .playFor = Puzzle::TO_THE_END};
    if (const auto moves = movesAfterWords(words, "win in ")) return {.goal = WIN, .winIn = *moves};
    if (const auto moves = movesAfterWords(words, "hold for ")) {
        return {.goal = HOLD, .playFor = *moves};
    }
    if (const auto moves = movesAfterWords(words, "keep the win for ")) {
        return {.goal = KEEP_WIN, .playFor = *moves};
    }
    throw BadInput(inQuotes(text) +
                   " is not a goal: use win, win in N, keep the win for N, draw or hold for N");
}

}  // namespace connect4::learn::lesson_values
