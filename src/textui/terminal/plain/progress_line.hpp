#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include "player/search/limits.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

/// Progress on standard error, once work has gone on for half a second. On a terminal it is one
/// line that is rewritten, and removed at the end. One thread at a time may use it.
class ProgressLine {
public:
    /// What to do when standard error is not a terminal.
    enum class InLogs : std::uint8_t { SILENT, NOW_AND_THEN };

    explicit ProgressLine(const Console& console, InLogs inLogs = InLogs::SILENT)
        : console_(console), inLogs_(inLogs) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void update(const std::string& text) {
        using namespace std::chrono_literals;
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

    /// "openings: 120 of 900, about 4 min left". The time is judged from the pace of this stage.
    void updateCount(const std::string& stage, std::size_t done, std::size_t total) {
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

    /// These limits, with their progress shown here after the label.
    SearchLimits following(const std::string& label, SearchLimits limits) {
        limits.onProgress = [this, label](const SearchProgress& progress) {
            update(label + ": " + describeProgress(progress));
        };
        return limits;
    }

    /// Makes way for other output.
    void clear() {
        if (shownWidth_ > 0) {
            console_.err << '\r' << std::string(shownWidth_, ' ') << '\r' << std::flush;
        }
        shownWidth_ = 0;
    }

private:
    using Clock = std::chrono::steady_clock;

    const Console& console_;
    InLogs inLogs_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point nextUpdate_ = start_ + std::chrono::milliseconds{500};
    std::size_t shownWidth_ = 0;

    std::string stage_;
    Clock::time_point stageStart_;
    std::size_t doneAtStageStart_ = 0;
};

}  // namespace connect4
