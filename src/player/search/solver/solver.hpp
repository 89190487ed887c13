#pragma once

#include <cstddef>
#include <memory>

#include "board/board.hpp"
#include "player/search/book/book.hpp"
#include "player/search/engine.hpp"
#include "player/search/solver/table.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// Finds exact scores under one set of rules, and keeps what it learns. Threads may share it.
class Solver {
public:
    /// `book` may be null, and must outlive the solver. Throws std::bad_alloc.
    static std::shared_ptr<Solver> create(const Rules& rules, std::size_t tableBytes,
                                          VectorPath path, const Book* book);

    virtual ~Solver() = default;

    /// The score of an unfinished game, clamped to `window`: a narrow window is less work.
    /// Throws Stopped.
    virtual int solve(const Board& board, Bounds window, Watch& watch) = 0;
};

}  // namespace connect4::search
