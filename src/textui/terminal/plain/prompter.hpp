#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "textui/storage/line_reader.hpp"
#include "textui/terminal/background_task.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

/// The plain view's input: it shows a prompt and reads a line, passing over comments.
class Prompter {
public:
    struct Wait {
        /// Served until the line comes.
        BackgroundTask* task = nullptr;
        /// Whether the task may end the wait with its news, and hold back a piped line.
        bool takesNews = false;
        /// Whether a line such as "#1.c4" is an answer. "# one" is always a comment.
        bool freeText = false;
    };

    explicit Prompter(const Console& console) : console_(console), reader_(console.in) {}

    /// Throws BadInput, and Interrupted with NEWS, or with QUIT at the end of the input.
    std::string read(const std::string& prompt, const Wait& wait);

    /// The lines up to an empty one.
    std::string readPaste();

private:
    std::optional<TextLine> nextLine(const Wait& wait);
    bool isTooEarly(const BackgroundTask& task) const;

    const Console& console_;
    LineReader reader_;
    std::optional<TextLine> held_;
};

/// Whether the text is a comment even where a name may stand: "# one" is, and "#1.c4" is not.
bool isComment(std::string_view text);

/// The line without the quotes and commas that an editor or a spreadsheet may have put around it.
std::string_view unwrapped(std::string_view line);

/// The unwrapped line without its comment, and "4" for a spreadsheet's "4.0".
std::string cleanAnswer(std::string_view line);

bool asksToQuit(std::string_view answer);

}  // namespace connect4
