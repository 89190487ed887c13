// The page of progress: all that a person has done, and what to do next.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "features/learn/lessons/lesson.hpp"
#include "features/learn/progress.hpp"
#include "features/learn/record/report.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

/// What to do next, and why.
struct NextStep {
    Menu::Item item;
    /// The command line that starts it.
    std::string command;
    std::function<Next(View&, const Context&)> take;
};

struct Overview {
    /// The lessons must outlive it.
    Overview(const std::vector<Lesson>& allLessons, const Context& context);

    Section section() const;
    NextStep nextStep() const;
    /// What `stats --json` prints.
    std::vector<Json> asJson() const;

    const std::vector<Lesson>& lessons;
    Progress progress;
    GamesReport games;
    /// The file of the rated game that is waiting to be finished, if there is one.
    std::filesystem::path unfinished;
    std::size_t openingsSeen = 0;
    /// As Red, then as Black.
    std::array<std::size_t, 2> openingsDue{};
};

/// Shows the page, with the next step for Enter and the ways to each part of the course.
Next openOverview(const std::vector<Lesson>& lessons, View& view, const Context& context);

}  // namespace connect4::learn
