#include "textui/terminal/plain/progress_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/phrases.hpp"

namespace connect4 {

using namespace std::chrono_literals;

void ProgressLine::update(const std::string& text) {
    const Clock::time_point now = Clock::now();
    if (now < nextUpdate_) return;
    if (console_.errIsTerminal) {
        console_.err << fmt::format("\r{:{}}", text, std::max<std::size_t>(shownWidth_, 1))
                     << std::flush;
        shownWidth_ = text.size();
        nextUpdate_ = now + 90ms;
    } else if (inLogs_ == InLogs::NOW_AND_THEN) {
        console_.err << text << '\n' << std::flush;
        nextUpdate_ = now + std::clamp<Clock::duration>((now - start_) / 4, 1s, 60s);
    }
}

void ProgressLine::updateCount(const std::string& stage, std::size_t done, std::size_t total) {
    if (stage != stage_) {
        stage_ = stage;
        stageStart_ = Clock::now();
        doneAtStageStart_ = done;
    }
    std::string text = fmt::format("{}: {} of {}", stage, done, total);
    if (done > doneAtStageStart_) {
        const std::chrono::duration<double> spent = Clock::now() - stageStart_;
        const double left = spent.count() * static_cast<double>(total - done) /
                            static_cast<double>(done - doneAtStageStart_);
        text += left < 120 ? fmt::format(", about {:.0f} s left", left)
                           : fmt::format(", about {:.0f} min left", left / 60);
    }
    update(text);
}

SearchLimits ProgressLine::following(const std::string& label, SearchLimits limits) {
    limits.onProgress = [this, label](const SearchProgress& progress) {
        update(label + ": " + describeProgress(progress));
    };
    return limits;
}

void ProgressLine::clear() {
    if (shownWidth_ > 0) {
        console_.err << '\r' << std::string(shownWidth_, ' ') << '\r' << std::flush;
    }
    shownWidth_ = 0;
}

}  // namespace connect4
