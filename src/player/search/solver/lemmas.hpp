// The solver's use of a SolveLog. Unlike the table, its lemmas are never forgotten.
#pragma once

#include "player/search/solve_log.hpp"
#include "player/search/solver/table.hpp"

namespace connect4::search {

inline SolveLog::Key lemmaKeyOf(Bits128 key) {
    return {static_cast<Bits64>(key >> 64), static_cast<Bits64>(key)};
}

inline Bounds findLemma(const SolveLog& log, Bits128 key) {
    const auto found = log.earlier->find(lemmaKeyOf(key));
    if (found == log.earlier->end()) return {};
    return {found->second.lowest, found->second.highest};
}

inline void offerLemma(const SolveLog& log, Bits128 key, Bounds bounds, std::uint64_t nodes) {
    if (nodes >= log.leastNodesOfLemma) log.onLemma(lemmaKeyOf(key), {bounds.lower, bounds.upper});
}

}  // namespace connect4::search
