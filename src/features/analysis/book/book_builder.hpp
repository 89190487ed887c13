#pragma once

#include <functional>
#include <string>
#include <vector>

#include "player/search/book/book.hpp"

namespace connect4::search {

/// One position that the builder has had to search.
struct SolvedOpening {
    std::vector<int> moves;
    int score = 0;
    std::uint64_t nodes = 0;
};

struct BookPlan {
    static constexpr int FULL_DISCS = 8;

    /// The book holds what follows from these moves.
    std::vector<int> root{};
    /// Every position is covered up to this many discs.
    int discs = FULL_DISCS;
    /// Beyond that, this many positions have all of their moves solved: the ones that are most
    /// costly to solve and most likely to come up.
    int extra = 0;
    int threads = 1;
    std::size_t hashMegabytes = EngineOptions{}.hashMegabytes;

    /// Results of an earlier run, which are not searched again.
    std::vector<SolvedOpening> alreadySolved{};
    /// These two are called by one thread at a time.
    std::function<void(const SolvedOpening&)> onSolved{};
    std::function<void(const std::string& stage, std::size_t done, std::size_t total)> onProgress{};
};

Book::Scores buildBook(const BookPlan& plan);

}  // namespace connect4::search
