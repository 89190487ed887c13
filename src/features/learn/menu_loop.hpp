// A menu that comes back after each of its screens.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "textui/activity.hpp"
#include "textui/text.hpp"

namespace connect4::learn {

/// A menu, and what each of its choices opens.
struct Choices {
    using Opener = std::function<Next()>;

    Menu menu;
    std::vector<Opener> openers{};
    Opener suggested{};

    void add(Menu::Item item, Opener open) {
        menu.items.push_back(std::move(item));
        openers.push_back(std::move(open));
    }
};

/// Where a screen leads, also if it is interrupted or runs out of time before it opens.
inline Next visit(View& view, const Choices::Opener& open) {
    try {
        return orInterruption(open);
    } catch (const OutOfTime& error) {
        view.say(sentence(error.what()));
        return actions::CLOSE;
    }
}

/// Shows the menu, made afresh each time, until the person leaves it or a choice leads elsewhere.
inline Next loopMenu(View& view, const std::function<Choices()>& makeChoices) {
    return orInterruption([&] {
        Next next = actions::CLOSE;
        while (next.goesBack()) {
            const Choices choices = makeChoices();
            const int chosen = view.choose(choices.menu);
            next = visit(
                view, chosen == Menu::SUGGESTION ? choices.suggested : choices.openers.at(chosen));
        }
        return next;
    });
}

}  // namespace connect4::learn
