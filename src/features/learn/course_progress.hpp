#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "textui/storage/line_reader.hpp"

namespace connect4 {

/// How far a person has come in the lessons, the climb and the openings. docs/formats.md has the
/// file format.
struct CourseProgress {
    /// A position of the openings that has been drilled.
    struct Card {
        /// Right answers in a row.
        int streak = 0;
        /// The day on which it comes back, counted from 1970-01-01.
        int due = 0;

        friend bool operator==(const Card&, const Card&) = default;
    };

    /// The names of those that are finished.
    std::set<std::string> lessons{};
    /// How many rungs of the climb have been won.
    int rungs = 0;
    /// By the moves that lead to the position.
    std::map<std::string, Card> cards{};
    /// By a lesson's name, which of its positions is to be set next, counted from 0.
    std::map<std::string, int> nextPosition{};

    std::string toText() const;

    /// Throws BadInput with the line and the cause.
    static CourseProgress parse(const std::vector<TextLine>& lines);

    /// Throws std::runtime_error.
    static CourseProgress storedIn(const std::filesystem::path& folder);

    /// Reads, changes and writes under a lock, so that two copies of the program add up.
    /// Throws std::runtime_error, and never writes over a file that it cannot read.
    static CourseProgress update(const std::filesystem::path& folder,
                                 const std::function<void(CourseProgress&)>& change);

    friend bool operator==(const CourseProgress&, const CourseProgress&) = default;
};

}  // namespace connect4
