// The solver looks at all of a position's moves side by side, one to a lane. A Lanes type says
// how wide a Word is and supplies the few operations that C++ operators do not.
#pragma once

#include <cstdint>

#include "player/search/bits/bit_tricks.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// One move at a time, on any processor.
template <class Bits>
struct PortableLanes {
    using Word = Bits;
    using Number = std::int64_t;
    static constexpr int WIDTH = 1;

    static Number count(Word bits) { return countBits(bits); }
    static Number times(Number small, int factor) { return small * factor; }
    /// Bit i is set if lane i is not zero.
    static unsigned nonZero(Word bits) { return bits != 0 ? 1 : 0; }
    /// Bit i is set if lane i is at least `least`.
    static unsigned atLeast(Number numbers, int least) { return numbers >= least ? 1 : 0; }
};

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE

namespace connect4::search {

// Each of these is defined in the one file that is compiled with its instructions.
struct Avx2Lanes;
struct Avx2WideLanes;
struct Avx512Lanes;

}  // namespace connect4::search
