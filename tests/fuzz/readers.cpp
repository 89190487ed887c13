#include "fuzz/readers.hpp"

#include "textui/text.hpp"

ReaderChecks& readerChecks() {
    static ReaderChecks checks;
    return checks;
}

void promise(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("broken promise: " + what);
}

void promiseSafeToShow(const std::string& text) {
    for (const std::string_view line : connect4::split(text, "\n")) {
        promise(connect4::printable(line, line.size()) == line, "no control codes");
    }
}

std::vector<connect4::TextLine> contentLinesOf(const std::string& bytes) {
    std::istringstream in(bytes);
    return connect4::readContentLines(in);
}
