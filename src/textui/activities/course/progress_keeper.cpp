#include "textui/activities/course/progress_keeper.hpp"

namespace connect4 {

ProgressKeeper::ProgressKeeper(View& view, const Context& context)
    : view_(view), folder_(context.stateFolder) {
    refresh();
}

void ProgressKeeper::refresh() {
    takeFromStore([&] { return CourseProgress::storedIn(folder_); });
}

void ProgressKeeper::update(const std::function<void(CourseProgress&)>& change) {
    if (!takeFromStore([&] { return CourseProgress::update(folder_, change); })) change(progress_);
}

bool ProgressKeeper::takeFromStore(const std::function<CourseProgress()>& access) {
    if (inMemoryOnly_) return false;
    try {
        progress_ = access();
    } catch (const std::runtime_error& error) {
        inMemoryOnly_ = true;
        view_.say(std::string("Warning: your progress is not being saved: ") + error.what());
    }
    return !inMemoryOnly_;
}

}  // namespace connect4
