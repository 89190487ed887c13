#pragma once

#include <functional>

#include "textui/activities/context.hpp"
#include "textui/storage/course_progress.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// The course's progress during a sitting. Where it cannot be read or written, that is said once,
/// and it is kept in memory.
class ProgressKeeper {
public:
    ProgressKeeper(View& view, const Context& context);

    const CourseProgress& progress() const { return progress_; }

    /// Takes in what others have stored since.
    void refresh();

    void update(const std::function<void(CourseProgress&)>& change);

private:
    bool takeFromStore(const std::function<CourseProgress()>& access);

    View& view_;
    std::filesystem::path folder_;
    CourseProgress progress_;
    bool inMemoryOnly_ = false;
};

}  // namespace connect4
