#pragma once

#include <functional>

#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// The progress in the course or the puzzles during a sitting. Where it cannot be read or written,
/// that is said once, and it is kept in memory.
template <class Progress>
class ProgressKeeper {
public:
    ProgressKeeper(View& view, const Context& context) : view_(view), folder_(context.stateFolder) {
        refresh();
    }

    const Progress& progress() const { return progress_; }

    /// Takes in what others have stored since.
    void refresh() {
        takeFromStore([&] { return Progress::storedIn(folder_); });
    }

    void update(const std::function<void(Progress&)>& change) {
        if (!takeFromStore([&] { return Progress::update(folder_, change); })) change(progress_);
    }

private:
    bool takeFromStore(const std::function<Progress()>& access) {
        if (inMemoryOnly_) return false;
        try {
            progress_ = access();
        } catch (const std::runtime_error& error) {
            inMemoryOnly_ = true;
            view_.say(std::string("Warning: your progress is not being saved: ") + error.what());
        }
        return !inMemoryOnly_;
    }

    View& view_;
    std::filesystem::path folder_;
    Progress progress_;
    bool inMemoryOnly_ = false;
};

}  // namespace connect4
