#include "features/formats/game_text.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "features/formats/position_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr auto RESULTS = std::to_array<std::string_view>({"1-0", "0-1", "1/2-1/2", "½-½", "*"});

bool namesASquare(std::string_view word) {
    word = trimmed(word, "?!+#*,;");
    return word.size() == 2 && isLetter(word[0]) && isDigit(word[1]);
}

struct ScoreWords {
    std::vector<std::string> moves;
    /// For each move number, its value and how many moves come before it.
    std::vector<std::pair<std::size_t, std::size_t>> numbers;
};

/// Without `{comments}`, and without `(2. c1 variations)`, which may be nested.
std::string withoutAsides(std::string_view text) {
    std::string rest;
    int variations = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool startsWord = at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\n');
        if (text[at] == '{' && startsWord) {
            at = std::min(text.find('}', at), text.size());
        } else if (text[at] == '(' &&
                   (variations > 0 || (startsWord && text.find('.', at) < text.find(')', at) &&
                                       text.find(')', at) != std::string_view::npos))) {
            ++variations;
        } else if (variations > 0) {
            variations -= text[at] == ')' ? 1 : 0;
        } else {
            rest += text[at];
        }
    }
    return rest;
}

/// A bare number is a move, except among moves that are written as squares.
ScoreWords wordsOfScore(std::string_view text) {
    const std::string bare = withoutAsides(text);
    const std::vector<std::string_view> words = split(bare, " \t\n,;");
    const bool inSquares = std::ranges::any_of(words, namesASquare);
    ScoreWords score;
    for (std::string_view word : words) {
        if (std::ranges::count(RESULTS, word) > 0 || (inSquares && word.starts_with('$'))) continue;
        const std::size_t digits = std::ranges::find_if_not(word, isDigit) - word.begin();
        const bool marked = digits < word.size() &&
                            (word[digits] == '.' || word[digits] == ')' || word[digits] == ':');
        const bool counts =
            digits == word.size() && inSquares && word.data() != words.back().data();
        if (digits > 0 && digits < 4 && (marked || counts)) {
            score.numbers.emplace_back(
                parseInteger<std::size_t>(word.substr(0, digits)).value_or(0), score.moves.size());
            word.remove_prefix(digits + (marked ? 1 : 0));
        }
        word = trimmed(word, ".?!+#*\"'[]");
        if (!word.empty() && word != "…") score.moves.emplace_back(word);
    }
    return score;
}

/// Numbers may count pairs of moves, or single ones.
bool countsRight(const ScoreWords& score) {
    return std::ranges::all_of(score.numbers, [](const auto& number) {
        return number.first == number.second / 2 + 1 || number.first == number.second + 1;
    });
}

bool isNumberedGame(const ScoreWords& score) {
    return !score.numbers.empty() && score.numbers.front().second == 0 && countsRight(score) &&
           std::ranges::all_of(score.moves, [](const std::string& move) {
               return move.size() == 1 || namesASquare(move) ||
                      (move.size() == 2 && move[0] == '1' && move[1] <= '2');
           });
}

/// `D_Red`, `C_Yellow`.
std::optional<std::string> withoutColours(std::vector<std::string> moves) {
    std::array<std::string, 2> colours;
    std::string text;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i].find('_') != 1) return std::nullopt;
        if (i < 2) colours.at(i) = moves[i].substr(2);
        if (moves[i].substr(2) != colours.at(i % 2) || colours[0] == colours[1]) {
            throw BadInput("move " + std::to_string(i + 1) + ": " + inQuotes(moves[i]) +
                           " is out of turn");
        }
        text += moves[i].front();
    }
    return text;
}

}  // namespace

std::string withoutAnnotations(std::string_view text) {
    const ScoreWords score = wordsOfScore(text);
    if (score.moves.empty()) return std::string(text);
    if (std::optional<std::string> plain = withoutColours(score.moves)) return *plain;
    // Anything else is left as it is, for Notation to read or to refuse.
    const bool isScore = namesASquare(score.moves.front()) ||
                         (!score.numbers.empty() && score.moves.front().size() == 1 &&
                          text.find(' ') != std::string_view::npos);
    if (!isScore) return std::string(text);
    if (!countsRight(score))
        throw BadInput("the move numbers do not fit the moves; is one missing?");
    const bool endsInScore = score.moves.back().starts_with('-') ||
                             (namesASquare(score.moves.front()) && allDigits(score.moves.back()));
    const bool plain = text.find_first_of("?!#*{):\n") == std::string_view::npos &&
                       text.find("..") == std::string_view::npos;
    if (plain && !namesASquare(score.moves.front()) && !endsInScore &&
        std::ranges::none_of(RESULTS, [&](auto result) { return text.ends_with(result); })) {
        return std::string(text);
    }
    std::string moves;
    for (const std::string& move : score.moves) moves += (moves.empty() ? "" : " ") + move;
    return moves;
}

bool startsNumberedGame(std::string_view line) {
    return line.size() > 2 && line[0] == '1' && !isDigit(line[1]) &&
           isNumberedGame(wordsOfScore(line));
}

bool continuesGame(std::string_view soFar, std::string_view line) {
    if (std::ranges::count(soFar, '{') > std::ranges::count(soFar, '}')) return true;
    const ScoreWords next = wordsOfScore(' ' + std::string(line));
    const bool hasResult =
        std::ranges::any_of(RESULTS, [&](auto result) { return line.ends_with(result); });
    if (next.moves.empty())
        return hasResult || (line.starts_with('{') && line.find('"') == std::string_view::npos);
    // A long line may be broken anywhere, but what could be a position of its own is one.
    const std::string& move = next.moves.front();
    const bool isTail = namesASquare(move) && (hasResult || move[1] != '1');
    if (next.numbers.empty() ? !isTail : next.numbers.front().first == 1) return false;
    return std::ranges::all_of(next.moves,
                               [](const std::string& word) { return word.size() <= 2; }) &&
           isNumberedGame(wordsOfScore(soFar));
}

Reading readMoves(std::string_view text, const ReadingOptions& options) {
    if (const std::size_t gap = text.find_last_of(" \t,;");
        gap != std::string_view::npos && isLetter(text.back()) &&
        resultNamed(text.substr(gap + 1), analysisBoard(options.rules))) {
        const std::string moves = withoutAnnotations(trimmed(text.substr(0, gap), " \t,;"));
        Reading reading{options.notation().play(analysisBoard(options.rules), moves)};
        reading.claim = resultNamed(text.substr(gap + 1), reading.board).value_or(Claim{});
        return reading;
    }
    const auto isBare = [](char c) { return isDigit(c) || c == ' ' || c == '-'; };
    const std::string cleaned = std::ranges::all_of(text, isBare) ? "" : withoutAnnotations(text);
    const Notation notation = options.notation();
    PositionLine line =
        splitPositionLine(cleaned.empty() ? text : cleaned, notation, options.expectScore);
    return {.board = notation.play(analysisBoard(options.rules), line.moves),
            .claim = std::move(line.claim)};
}

}  // namespace connect4
