#include "textui/opponent_menu.hpp"

#include "player/minimax_player.hpp"
#include "player/search/levels.hpp"
#include "textui/parse_player.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

std::uint64_t askForSeed(View& view) {
    const auto read = [](const std::string& answer) {
        return readInteger<std::uint64_t>(answer, 0, UINT64_MAX, "the seed");
    };
    return read(view.ask({"Seed: any whole number", std::to_string(freshSeed()), read}));
}

int askForStrength(View& view, Settings& settings, const Rules& rules, const PlayerKind& kind,
                   const std::string& prefix) {
    const PlayerKind::Strength& strength = *kind.strength;
    const std::string name = prefix + strength.name;
    const int highest = strength.highest(rules);
    if (kind.word == PlayerSpec::LEVEL) {
        Menu levels{strength.question, {}};
        for (int level = 1; level <= highest; ++level) {
            levels.items.push_back(
                {fmt::format("Level {}", level), std::string(describeLevel(level))});
        }
        return chooseAndRemember(view, settings, name, levels, strength.usual);
    }
    const int chosen = view.askNumber(strength.question,
                                      settings.get(name, strength.usual, 1, highest), 1, highest);
    settings.set(name, chosen);
    return chosen;
}

PlayerSpec askForSettings(View& view, Settings& settings, const Rules& rules,
                          const PlayerKind& kind, const std::string& prefix) {
    PlayerSpec spec{kind.word};
    if (kind.strength) {
        spec.strength = askForStrength(view, settings, rules, kind, prefix);
    } else if (kind.takesSeed) {
        spec.seed = askForSeed(view);
    }
    return spec;
}

PlayerSpec askForProgram(View& view, const Rules& rules, const std::string& patterns) {
    const auto read = [&](const std::string& answer) {
        PlayerSpec spec = parsePlayer(answer, rules);
        if (spec.isHuman()) throw BadInput("a computer player is needed here");
        return spec;
    };
    return read(view.ask({.prompt = "Which? (" + patterns + ")", .check = read, .freeText = true}));
}

}  // namespace

void askInOrder(const std::vector<std::function<void()>>& questions) {
    for (std::size_t next = 0; next < questions.size();) {
        try {
            questions[next]();
            ++next;
        } catch (const Interrupted& interrupted) {
            if (next-- == 0 || interrupted.request.leaves()) throw;
        }
    }
}

int chooseAndRemember(View& view, Settings& settings, const std::string& name, Menu menu,
                      int fallback) {
    menu.preselected = settings.get(name, fallback, 1, static_cast<int>(menu.items.size())) - 1;
    const int number = view.choose(menu) + 1;
    settings.set(name, number);
    return number;
}

PlayerSpec askForComputer(View& view, Settings& settings, const Rules& rules,
                          const std::string& title, const std::string& prefix) {
    // Outside programs share one item, at the end.
    Menu menu{title, {}};
    std::vector<const PlayerKind*> kinds;
    std::vector<std::string> patterns;
    for (const PlayerKind& kind : playerKinds()) {
        if (kind.argument.empty()) {
            kinds.push_back(&kind);
            menu.items.push_back({kind.label, kind.description});
        } else {
            patterns.push_back(kind.word + ':' + kind.argument);
        }
    }
    if (!patterns.empty())
        menu.items.push_back({"A bot", "a program of your own, in any language"});

    const auto level = std::ranges::find(kinds, PlayerSpec::LEVEL, &PlayerKind::word);
    const int usual = static_cast<int>(level - kinds.begin()) + 1;
    std::size_t index = 0;
    PlayerSpec spec;
    askInOrder(
        {[&] { index = chooseAndRemember(view, settings, prefix + "opponent", menu, usual) - 1; },
         [&] {
             spec = index < kinds.size()
                        ? askForSettings(view, settings, rules, *kinds[index], prefix)
                        : askForProgram(view, rules, listed(patterns, std::identity{}, " or "));
         }});
    return spec;
}

GameStart gameAtLevel(int level, const Rules& rules, const Context& context) {
    return {{rules, {PlayerSpec{}, PlayerSpec{PlayerSpec::LEVEL, level}}, context.limits.moveTime}};
}

}  // namespace connect4
