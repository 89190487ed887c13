#pragma once

#include <filesystem>
#include <vector>

#include "features/analysis/book/book_builder.hpp"
#include "textui/storage/journal.hpp"

namespace connect4 {

/// A line for each position that the book builder has solved, so that a killed build goes on
/// where it stopped. Every function throws std::runtime_error.
class BookJournal {
public:
    explicit BookJournal(std::filesystem::path path);

    /// What earlier runs left.
    std::vector<search::SolvedOpening> takeEntries() { return std::move(entries_); }

    void append(const search::SolvedOpening& solved);

private:
    Journal journal_;
    std::vector<search::SolvedOpening> entries_;
};

}  // namespace connect4
