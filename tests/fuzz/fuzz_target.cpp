// The libFuzzer target. CONNECT4_READER names the reader; scripts/fuzz.sh runs each in turn.

#include <cstdint>

#include "fuzz/readers.hpp"
#include "support/program.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Sandbox SANDBOX;
    addAllPlayerKinds();
    const char* reader = std::getenv("CONNECT4_READER");
    readerChecks().at(reader != nullptr ? reader : "")(std::string(data, data + size));
    return 0;
}
