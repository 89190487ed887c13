#pragma once

#include <istream>
#include <ostream>

namespace connect4 {

/// The program's three streams, and whether a person is at the other end of each.
struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool inIsTerminal = false;
    bool outIsTerminal = false;
    bool errIsTerminal = false;
    /// Whether `out` may carry colour codes.
    bool colour = false;

    bool atTerminal() const { return inIsTerminal && outIsTerminal; }
};

}  // namespace connect4
