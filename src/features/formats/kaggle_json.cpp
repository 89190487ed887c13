#include "features/formats/kaggle_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "features/formats/arrays.hpp"
#include "features/formats/cell_board.hpp"
#include "features/formats/game_text.hpp"
#include "features/formats/nested_array.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Document = nlohmann::json;

/// In Kaggle's scores for each column.
constexpr int FULL_COLUMN = -99;

std::string fromPython(std::string text) {
    std::ranges::replace(text, '\'', '"');
    for (const auto& [python, json] :
         {std::pair{"None", "null"}, {"True", "true"}, {"False", "false"}}) {
        const std::string_view word = python;
        for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at))
            text.replace(at, word.size(), json);
    }
    return text;
}

Document parseDocument(std::string_view text) {
    const auto limitNesting = [](int depth, Document::parse_event_t /*event*/,
                                 Document& /*value*/) {
        if (depth > MAX_NESTING)
            throw BadInput(fmt::format("it is nested more than {} deep", MAX_NESTING));
        return true;
    };
    const std::string json =
        text.find('\'') < text.find('"') ? fromPython(std::string(text)) : std::string(text);
    try {
        return Document::parse(json, limitNesting);
    } catch (const Document::parse_error& error) {
        throw BadInput(fmt::format("it is not valid at character {}", error.byte));
    } catch (const Document::out_of_range&) {
        throw BadInput("it holds a number that is too large");
    }
}

const Document& member(const Document& object, const char* name) {
    static const Document NOTHING;
    return object.is_object() && object.contains(name) ? object[name] : NOTHING;
}

int wholeNumber(const Document& value, const std::string& what) {
    constexpr int MOST = 1000;
    const double number = value.is_number() ? value.get<double>() : MOST;
    if (std::abs(number) >= MOST || number != std::floor(number))
        throw BadInput(what + " is not a small whole number");
    return static_cast<int>(number);
}

/// A document's own rules outrank those in force.
ReadingOptions underItsRules(const Document& configuration, ReadingOptions options) {
    const Rules& given = options.rules;
    const auto size = [&](const char* name, int fallback) {
        return member(configuration, name).is_null()
                   ? fallback
                   : wholeNumber(member(configuration, name), name);
    };
    const auto rules =
        fromInput<Rules>(size("columns", given.columns()), size("rows", given.rows()),
                         size("inarow", given.toConnect()), given.diagonals());
    if (rules != given)
        analysisBoard(options.rules) =
            Board(analysisBoard(options.rules).player(Side::RED),
                  analysisBoard(options.rules).player(Side::BLACK), rules);
    return options;
}

Reading readEpisode(const Document& steps, const ReadingOptions& options) {
    Reading reading{analysisBoard(options.rules)};
    for (std::size_t step = 1; step < steps.size() && !reading.board.isOver(); ++step) {
        if (!steps[step].is_array() || steps[step].size() != 2)
            throw BadInput(fmt::format("step {} does not hold two agents", step));
        const Document& action = member(steps[step][(step - 1) % 2], "action");
        const int column = action.is_number() ? wholeNumber(action, "an action") : -1;
        if (reading.board.isLegal(column)) {
            reading.board.drop(column);
        } else if (step + 1 == steps.size()) {
            reading.remark =
                fmt::format("the episode ends with an agent's failure to make move {}", step);
        } else {
            throw BadInput(fmt::format("the action of step {} is not a legal column", step));
        }
    }
    return reading;
}

Reading readObservation(const Document& observation, const ReadingOptions& options) {
    const Document& cells = member(observation, observation.contains("board") ? "board" : "grid");
    CellBoard board{CellBoard::Form::KAGGLE};
    if (const Document& mark = member(observation, "mark"); !mark.is_null()) {
        board.mover = std::to_string(wholeNumber(mark, "\"mark\""));
        if (!sideNamed(board.mover)) throw BadInput("\"mark\" must be 1 or 2");
    }
    if (!cells.is_array()) throw BadInput("\"board\" is not a list");
    const auto isMark = [](const Document& cell) {
        return cell.is_number_unsigned() && cell.get<std::uint64_t>() <= 2;
    };
    if (!std::all_of(cells.begin(), cells.end(), isMark))
        return readArray(cells.dump(), board.mover, options);

    for (const Document& cell : cells) board.cells += static_cast<char32_t>('0' + cell.get<int>());
    if (std::ssize(board.cells) != options.rules.squares()) {
        throw BadInput(
            fmt::format("\"board\" has {} squares, not {}", cells.size(), options.rules.squares()),
            Remedy::COLUMNS);
    }
    return readCellBoard(board, options);
}

Claim claimOf(const Document& object, const Rules& rules) {
    Claim claim;
    if (!member(object, "score").is_null())
        claim.score = wholeNumber(member(object, "score"), "\"score\"");
    const Document& each = member(object, object.contains("scores") ? "scores" : "move score");
    if (each.is_null()) return claim;
    if (!each.is_array() || std::ssize(each) != rules.columns())
        throw BadInput("it does not have a score for each column");
    for (const Document& value : each) {
        const int score = value.is_null() ? FULL_COLUMN : wholeNumber(value, "a column's score");
        claim.columns.push_back(score == FULL_COLUMN ? std::nullopt : std::optional(score));
    }
    if (!claim.score) claim.score = std::ranges::max(claim.columns);
    return claim;
}

Reading readObject(const Document& object, const ReadingOptions& options) {
    if (member(object, "steps").is_array()) return readEpisode(object["steps"], options);
    if (object.contains("board") || object.contains("grid"))
        return readObservation(object, options);
    if (member(object, "observation").contains("board"))
        return readObservation(object["observation"], options);
    const Document& moves = member(object, object.contains("position") ? "position" : "moves");
    if (moves.is_array()) return readArray(moves.dump(), "", options);
    if (moves.is_number_unsigned()) return readMoves(moves.dump(), options);
    if (!moves.is_string()) throw BadInput(R"(it has no "board", "steps", "position" or "moves")");
    const auto text = moves.get<std::string>();
    return isFlatBoard(text, options.rules) ? readFlatBoard(text, options)
                                            : readMoves(text, options);
}

}  // namespace

Reading readJson(std::string_view text, const ReadingOptions& options) {
    const Document document = parseDocument(text);
    if (document.is_array() && !document.empty() && document[0].is_array())
        return readEpisode(document, options);
    if (!document.is_object()) throw BadInput("it is a list; put one object on each line");
    ReadingOptions own = underItsRules(member(document, "configuration"), options);
    own.expectScore = false;
    Reading reading = readObject(document, own);
    reading.claim = claimOf(document, own.rules);
    return reading;
}

}  // namespace connect4
