#include "features/formats/mover.hpp"

#include <algorithm>
#include <array>

#include "features/formats/cells.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

struct DiscColour {
    std::string_view name;
    std::u32string_view symbols;
};

constexpr auto DISC_COLOURS = std::to_array<DiscColour>({{"red", U"R🔴🟥"},
                                                         {"yellow", U"Y🟡🟨"},
                                                         {"black", U"B●⚫⬛"},
                                                         {"white", U"W○◯⚪⬜"},
                                                         {"blue", U"B🔵🟦"},
                                                         {"green", U"G🟢🟩"},
                                                         {"orange", U"O🟠🟧"}});

/// The symbols that the word may stand for.
Cells symbolsOfMover(std::string_view word) {
    const auto* colour = std::ranges::find(DISC_COLOURS, word, &DiscColour::name);
    if (colour != DISC_COLOURS.end()) return Cells(colour->symbols);
    const std::optional<char32_t> cell = cellOfWord(word);
    return cell && !isOneOf(ALWAYS_EMPTY, *cell) ? Cells(1, *cell) : Cells{};
}

/// The words that may name the side, if the one at `at` starts a phrase about whose move it is.
std::array<std::string_view, 2> moversAround(const std::vector<std::string_view>& words,
                                             std::size_t at) {
    const std::string_view word = words[at];
    const std::string_view next = words[at + 1];
    const std::string_view after = at + 2 < words.size() ? words[at + 2] : "";
    // A number after these words may count the moves, or the players from 0.
    const auto unlessNumber = [](std::string_view name) { return allDigits(name) ? "" : name; };
    if (word == "to" && (next == "move" || next == "play")) {
        // "Move 7, to move: O"
        const std::string_view before = at > 0 ? words[at - 1] : "";
        return {sideNamed(before) ? before : unlessNumber(before), after};
    }
    if (word.ends_with("'s") && (next == "turn" || next == "move"))
        return {word.substr(0, word.size() - 2)};
    if ((word == "current" || word == "next") && next == "player") return {unlessNumber(after)};
    if (word == "next" || word == "turn") return {unlessNumber(next)};
    return {};
}

}  // namespace

std::string moverNamedIn(const std::vector<TextLine>& lines) {
    for (const TextLine& line : lines) {
        const std::string lower = lowerCase(line.text);
        const std::vector<std::string_view> words = split(lower, " \t:,.!()");
        for (std::size_t at = 0; at + 1 < words.size(); ++at) {
            for (const std::string_view word : moversAround(words, at)) {
                if (!symbolsOfMover(word).empty()) return std::string(word);
            }
        }
    }
    return {};
}

std::optional<Side> sideOfMover(std::string_view mover, char32_t red, char32_t black) {
    if (mover.empty()) return std::nullopt;
    const Cells symbols = symbolsOfMover(mover);
    if (isOneOf(symbols, red)) return Side::RED;
    if (isOneOf(symbols, black)) return Side::BLACK;
    return sideNamed(mover);
}

}  // namespace connect4
