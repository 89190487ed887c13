#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "textui/storage/line_reader.hpp"
#include "textui/terminal/background_task.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

/// The plain view's input: it shows a prompt, and reads the answer however it was typed or saved.
class Prompter {
public:
    /// In free text, such as a file name, `#` begins no comment. News ends the wait for a LIVE
    /// word.
    enum class Answer : std::uint8_t { WORD, FREE_TEXT, LIVE };

    /// Whether a LIVE line, or the end of the input, must be held back until there is news.
    using IsEarly = std::function<bool(const std::optional<TextLine>&)>;

    explicit Prompter(const Console& console) : console_(console), reader_(console.in) {}

    /// Serves `background`, if there is one, while it waits. Throws BadInput, and Interrupted with
    /// NEWS, or with QUIT at the end of the input.
    std::string read(const std::string& prompt, Answer kind, Background* background,
                     const IsEarly& isEarly);

    /// The lines up to an empty one.
    std::string readPaste();

private:
    std::optional<TextLine> nextLine(Answer kind, Background* background, const IsEarly& isEarly);

    const Console& console_;
    LineReader reader_;
    std::optional<TextLine> held_;
};

/// The first word in lower case, and the rest.
std::pair<std::string, std::string> splitAnswer(std::string_view answer);

/// Whether this command's word may be followed by a file name or by chat.
bool takesText(const std::string& word);

}  // namespace connect4
