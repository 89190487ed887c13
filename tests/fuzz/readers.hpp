// What must hold for each reader, whatever bytes it is given. libFuzzer drives these checks, and so
// does a test over corpus/. A broken promise throws std::logic_error.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "textui/storage/line_reader.hpp"

/// Each check by the name of its folder in corpus/. A check needs a Sandbox.
using ReaderChecks = std::map<std::string, std::function<void(const std::string& bytes)>>;
ReaderChecks& readerChecks();

/// Each module's file adds its checks by defining a constant of this type.
struct AddReaderChecks {
    explicit AddReaderChecks(ReaderChecks checks) { readerChecks().merge(checks); }
};

void promise(bool holds, const std::string& what);
void promiseSafeToShow(const std::string& text);

std::vector<connect4::TextLine> contentLinesOf(const std::string& bytes);

/// A reader may refuse, with a message. What it accepts must be written and read back the same.
template <class Read, class Write>
void checkRoundTrip(const std::string& bytes, Read read, Write write) {
    std::string written;
    try {
        written = write(read(contentLinesOf(bytes)));
    } catch (const connect4::BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    promise(write(read(contentLinesOf(written))) == written, "a round trip");
}
