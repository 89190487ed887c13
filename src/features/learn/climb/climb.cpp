#include "features/learn/climb/climb.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "features/learn/climb/rungs.hpp"
#include "features/learn/climb/rung_attempt.hpp"
#include "textui/out_of_time.hpp"
#include "features/learn/progress_keeper.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

class Climb {
public:
    Climb(std::uint64_t seed, View& view, const Context& context)
        : seed_(seed), view_(view), context_(context), keeper_(view, context) {}

    Next run() {
        while (const std::optional<int> rung = askForRung()) {
            const auto next = unlessOutOfTime(
                view_, [&] { return unlessCancelled([&] { return climbFrom(*rung); }); });
            if (next && !next->goesBack()) return *next;
        }
        return Request{Command::DONE};
    }

private:
    int highestOpen() const { return std::min(keeper_.progress().rungs, RUNG_COUNT - 1); }

    std::optional<int> askForRung() {
        const int open = highestOpen();
        Menu menu{"The climb: " + describeClimb(keeper_.progress()),
                  {{fmt::format("Rung {}", open + 1), "win as Red from " + describeRung(open)}}};
        if (open > 0) menu.items.push_back({"A lower rung", "for practice, in a fresh position"});
        menu.items.push_back({"Back", "", Command::DONE});
        while (true) {
            const int chosen = view_.choose(menu);
            if (menu.items[chosen].command) return std::nullopt;
            if (chosen == 0) return open;
            const auto lower =
                unlessCancelled([&] { return view_.askNumber("Which rung?", open, 1, open); });
            if (lower) return *lower - 1;
        }
    }

    Next climbFrom(int rung) {
        while (true) {
            bool counted = false;
            Next next = attemptRung(rung, seed_++, view_, context_, [&] {
                counted = true;
                keeper_.update([&](CourseProgress& progress) {
                    progress.rungs = std::max(progress.rungs, rung + 1);
                });
            });
            if (next.command != Command::NEXT) return next;
            if (counted) rung = std::min(rung + 1, RUNG_COUNT - 1);
        }
    }

    std::uint64_t seed_;
    View& view_;
    const Context& context_;
    ProgressKeeper<CourseProgress> keeper_;
};

}  // namespace

std::string describeClimb(const CourseProgress& progress) {
    return fmt::format("{} of {} rungs won", std::min(progress.rungs, RUNG_COUNT), RUNG_COUNT);
}

Next climb(View& view, const Context& context) {
    return climbWithSeed(freshSeed(), view, context);
}

Next climbWithSeed(std::uint64_t seed, View& view, const Context& context) {
    return Climb(seed, view, context).run();
}

}  // namespace connect4
