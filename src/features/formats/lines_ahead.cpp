#include "features/formats/lines_ahead.hpp"

#include <algorithm>

#include "features/formats/position_line.hpp"
#include "textui/text.hpp"

namespace connect4 {

LinesAhead::Line* LinesAhead::peek(std::size_t index, Patience patience) {
    while (ahead_.size() <= index) {
        if (patience && source_ == Source::CONVERSATION && !reader_.hasLine()) return nullptr;
        std::optional<TextLine> line = reader_.next();
        if (!line) return nullptr;
        if (source_ == Source::SMALL_FILE) size_.add(*line);
        // A # in JSON is inside a string.
        const bool isJson = line->text.starts_with('{') || line->text.starts_with("[{") ||
                            line->text.find("\":") != std::string::npos;
        const bool hasNoComment = (isJson && !line->text.starts_with('#')) ||
                                  isRowWithHashes(line->text, options_.rules.columns());
        std::string text(hasNoComment ? line->text : withoutComment(line->text));
        ahead_.push_back({std::move(*line), std::move(text)});
    }
    return &ahead_[index];
}

const PictureLine& LinesAhead::pictureLineAt(std::size_t index) {
    Line& line = ahead_[index];
    if (!line.seen) line.seen = pictureLineOf(line.text, options_.rules.columns());
    return *line.seen;
}

Passage LinesAhead::take(Passage::Kind kind, std::size_t count) {
    Passage passage{kind, {ahead_.front().raw.number}};
    for (std::size_t i = 0; i < count; ++i, ahead_.pop_front()) {
        Line& line = ahead_.front();
        if (kind == Passage::Kind::PICTURE || kind == Passage::Kind::OWN_FILE)
            passage.lines.push_back({line.raw.number, line.text});
        passage.whole.text =
            i == 0 ? std::move(line.text) : std::move(passage.whole.text) + '\n' + line.text;
    }
    return passage;
}

bool isPlainlyMoves(std::string_view text) {
    const std::size_t digits = std::ranges::find_if_not(text, isDigit) - text.begin();
    const auto high =
        std::count_if(text.begin(), text.begin() + digits, [](char c) { return c > '2'; });
    return digits > 1 && high > 0 && !text.starts_with("1234") && !text.starts_with("0123") &&
           text.find_first_not_of("0123456789 -", digits) == std::string_view::npos;
}

bool isOwnFile(std::string_view text) {
    return text.size() > 10 && lowerCase(trimmed(text, "\"").substr(0, 8)) == "connect4" &&
           std::ranges::any_of(text.substr(8), isDigit) && split(text, " \t,;:=\"").size() == 3;
}

}  // namespace connect4
