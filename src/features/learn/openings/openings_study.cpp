#include "features/learn/openings/openings_study.hpp"

#include <fmt/format.h>

#include "player/support/sides.hpp"
#include "features/learn/openings/drill_schedule.hpp"
#include "features/learn/openings/openings_browser.hpp"
#include "features/learn/openings/openings_drill.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

std::string describeDeck(const DrillDeck& deck) {
    if (deck.round().empty()) {
        return "nothing is due for " + counted(deck.daysToWait.value_or(1), "day");
    }
    return fmt::format("{} due, {} not yet seen", deck.due.size(), deck.unseen.size());
}

/// Browsing and then drilling, for each side in turn.
Menu openingsMenu(const CourseProgress& progress, int today) {
    const Repertoire& repertoire = Repertoire::builtIn();
    Menu menu{"Openings", {}};
    for (const Side side : BOTH_SIDES) {
        menu.items.push_back({"Browse as " + nameOf(side),
                              side == Side::RED ? "a winning answer to each likely defence"
                                                : "how to punish or hold each first move"});
        menu.items.push_back(
            {"Drill as " + nameOf(side), describeDeck({repertoire, side, progress, today})});
    }
    menu.items.push_back({"Back", "", Command::DONE});
    return menu;
}

}  // namespace

std::string describeOpenings(const CourseProgress& progress, int today) {
    const std::size_t all = Repertoire::builtIn().entries().size();
    std::size_t seen = all;
    std::size_t due = 0;
    for (const Side side : BOTH_SIDES) {
        const DrillDeck deck(Repertoire::builtIn(), side, progress, today);
        seen -= deck.unseen.size();
        due += deck.due.size();
    }
    return fmt::format("{} of {} positions seen, {} due", seen, all, due);
}

Next studyOpenings(View& view, const Context& context) {
    return studyOpeningsOn(dayNow, view, context);
}

Next studyOpeningsOn(const std::function<int()>& today, View& view, const Context& context) {
    ProgressKeeper<CourseProgress> keeper(view, context);
    for (int chosen = 0;;) {
        Menu menu = openingsMenu(keeper.progress(), today());
        menu.preselected = chosen;
        chosen = view.choose(menu);
        if (menu.items[chosen].command) return Request{Command::DONE};
        const Side side = BOTH_SIDES.at(chosen / 2);
        Next next = chosen % 2 == 0 ? browseOpenings(side, view, context)
                                    : drillOpenings(side, today(), keeper, view, context);
        if (!next.goesBack()) return next;
    }
}

}  // namespace connect4
