#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "player/search/limits.hpp"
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

    void update(const std::string& text);

    /// "openings: 120 of 900, about 4 min left". The time is judged from the pace of this stage.
    void updateCount(const std::string& stage, std::size_t done, std::size_t total);

    /// These limits, with their progress shown here after the label.
    SearchLimits following(const std::string& label, SearchLimits limits);

    /// Makes way for other output.
    void clear();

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
