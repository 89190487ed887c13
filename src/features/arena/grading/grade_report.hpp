// What `grade` prints. docs/grading.md lists the members of its JSON.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/arena/grading/scorecard.hpp"

namespace connect4::arena {

struct GradeReport {
    std::string player;
    std::uint64_t seed = 0;
    /// The positions' origin, such as "from seed 1".
    std::string source{};
    Scorecard card{};
    /// One for each of the card's worst moves.
    std::vector<Commentary> comments{};
    bool stoppedEarly = false;

    // Both need at least one graded position, and end with a newline.
    std::string toText(const Notation& notation, bool colour) const;
    std::string toJson(const Notation& notation) const;
};

}  // namespace connect4::arena
