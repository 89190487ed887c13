// The search for positions that are too big to solve: alpha-beta over safe moves, with the
// network's value at its horizon. It searches the moves that look best more deeply than the rest,
// so all its results are estimates, even its wins.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "board/board.hpp"
#include "player/search/bits/geometry.hpp"
#include "player/search/bits/zeroed_memory.hpp"
#include "player/search/network/evaluator.hpp"
#include "player/search/score.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// A value is in the network's points up to this, and beyond it stands for a win or loss.
inline constexpr int MAX_NETWORK_VALUE = 2000;
inline constexpr int BEYOND_ANY_ESTIMATE = 3000;

/// For a win with a disc dropped while so many squares are empty. Quicker is better.
constexpr int valueOfWin(int empties) {
    return MAX_NETWORK_VALUE + empties;
}

inline bool isDecisive(int value) {
    return std::abs(value) > MAX_NETWORK_VALUE;
}

/// The score (see score.hpp) that a decisive value would have, if it were proven.
inline int scoreOfDecisive(int value) {
    return outcomeOf(value) * winScore(std::abs(value) - valueOfWin(0));
}

/// The transposition table, which lasts from move to move. Threads share it. Unlike the solver's
/// table it may mistake one position for another, so nothing that comes from it is a proof.
class EstimateTable {
public:
    enum class Kind : std::uint8_t { LOWER_BOUND, UPPER_BOUND, EXACT };

    /// One word, so that it is read and written whole.
    struct Entry {
        std::uint16_t check;
        std::int16_t value;
        std::uint8_t depth;
        std::uint8_t column;
        Kind kind;
        std::uint8_t age;

        bool causesCutoff(int alpha, int beta) const {
            return kind == Kind::EXACT ||
                   (kind == Kind::LOWER_BOUND ? value >= beta : value <= alpha);
        }
    };

    explicit EstimateTable(std::size_t bytes)
        : memory_(bytes), pairs_(bytes / (2 * sizeof(Entry))) {}

    /// Entries of earlier searches are still used, but are the first to be replaced.
    void beginSearch() { ++age_; }

    void prefetch(Bits64 hash) const { __builtin_prefetch(pairOf(hash)); }

    std::optional<Entry> find(Bits64 hash) const {
        for (int i = 0; i < 2; ++i) {
            const Entry entry = load(pairOf(hash)[i]);
            if (entry.check == checkOf(hash) && entry.depth > 0) return entry;
        }
        return std::nullopt;
    }

    /// The first of a pair keeps the deepest search, and the second the latest.
    void store(Bits64 hash, int depth, int value, Kind kind, int column) {
        const Entry entry{checkOf(hash),
                          static_cast<std::int16_t>(value),
                          static_cast<std::uint8_t>(depth),
                          static_cast<std::uint8_t>(column),
                          kind,
                          age_.load(std::memory_order_relaxed)};
        Slot* pair = pairOf(hash);
        const Entry first = load(pair[0]);
        const bool replaceFirst =
            first.check == entry.check || first.age != entry.age || first.depth <= depth;
        pair[replaceFirst ? 0 : 1].store(std::bit_cast<Bits64>(entry), std::memory_order_relaxed);
    }

private:
    using Slot = std::atomic<Bits64>;

    static Entry load(const Slot& slot) {
        return std::bit_cast<Entry>(slot.load(std::memory_order_relaxed));
    }

    static std::uint16_t checkOf(Bits64 hash) { return static_cast<std::uint16_t>(hash >> 24); }
    Slot* pairOf(Bits64 hash) const {
        return memory_.as<Slot>() + 2 * ((hash >> 40) * pairs_ >> 24);
    }

    ZeroedMemory memory_;
    Bits64 pairs_;
    std::atomic<std::uint8_t> age_ = 0;
};

/// Some moves of a position, with their estimated values.
struct Ranking {
    struct Move {
        int column = 0;
        int value = 0;
    };

    /// The best first.
    std::vector<Move> moves{};
    int depth = 0;
};

struct RankingRequest {
    /// Legal moves, at least one, in the order that settles ties.
    std::vector<int> columns;
    /// Otherwise only the best move has a value, and the others have upper bounds.
    bool everyValue = false;
    int lastDepth = Rules::MAX_COLUMNS * Rules::MAX_ROWS;
};

/// Estimates moves under one set of rules, and keeps what it learns. Threads may share it.
class Estimator {
public:
    /// The network must outlive it. Throws std::bad_alloc.
    Estimator(const Network& network, const Rules& rules, VectorPath path, std::size_t tableBytes)
        : evaluator_(network, rules, path), table_(tableBytes) {}

    /// Searches deeper and deeper until the watch stops it, it has seen a win or loss, or it has
    /// reached the last depth. Depth 1 always finishes.
    Ranking rank(const Board& board, const RankingRequest& request, Watch& watch);

private:
    Evaluator evaluator_;
    EstimateTable table_;
};

}  // namespace connect4::search
