#pragma once

#include <filesystem>
#include <fstream>
#include <vector>

#include "player/bookmaking/book_builder.hpp"
#include "textui/storage/files.hpp"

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
    void read();

    std::filesystem::path path_;
    std::vector<search::SolvedOpening> entries_;
    FileHandle lock_;
    std::ofstream out_;
};

}  // namespace connect4
