#include "features/online/welcome.hpp"

namespace connect4::friends {
namespace {

Words wordsAfter(std::string_view verb, std::string_view line) {
    Words words(line);
    if (words.next() != verb) throw BadInput(inQuotes(line) + " is not how a game begins");
    return words;
}

}  // namespace

std::string linesOfWelcome(const std::string& hostName, const Ledger& ledger) {
    std::string lines = "welcome " + std::to_string(PROTOCOL_VERSION) + ' ' +
                        textOf(ledger.terms()) + ' ' + std::to_string(ledger.size()) + ' ' +
                        hostName;
    for (std::size_t number = 1; number <= ledger.size(); ++number)
        lines += '\n' + lineOfEntry(ledger, number);
    return lines;
}

std::string lineOfEntry(const Ledger& ledger, std::size_t number) {
    return "entry " + std::to_string(number) + ' ' + textOf(ledger.entries().at(number - 1));
}

Entry readNextEntry(Words words, const Ledger& ledger) {
    if (words.count() != ledger.size() + 1) throw BadInput("an entry is out of order");
    const Entry entry = words.entry();
    if (!ledger.allows(entry)) throw BadInput(inQuotes(textOf(entry)) + " is against the rules");
    return entry;
}

Welcome::Welcome(std::string_view firstLine) {
    Words words = wordsAfter("welcome", firstLine);
    if (parseInteger<int>(words.next()) != PROTOCOL_VERSION) throw Refused{Refusal::VERSION};
    ledger_ = Ledger(words.terms());
    length_ = words.count();
    hostName_ = nameFrom(words.rest());
}

void Welcome::read(std::string_view nextLine) {
    ledger_.add(readNextEntry(wordsAfter("entry", nextLine), ledger_));
}

}  // namespace connect4::friends
