// Pages to read, lists to choose from, and questions to answer.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace connect4 {

/// A part of a page to read.
struct Section {
    std::string heading{};
    /// One that is too long for its place is wrapped.
    std::vector<std::string> lines{};
};

struct Menu {
    struct Item {
        std::string label;
        std::string detail{};
    };

    /// What View::choose() returns for the suggestion.
    static constexpr int SUGGESTION = -1;

    std::string title;
    /// They are numbered from 1, in order.
    std::vector<Item> items;
    /// The index that Enter chooses, unless there is a suggestion.
    int preselected = 0;
    /// A next step with no number, which stands above the items and which Enter takes.
    std::optional<Item> suggestion{};
    /// A page to read, between the title and the items.
    std::vector<Section> sections{};
    /// The main menu has the logo, and nothing to go back to.
    bool isMain = false;
    /// Whether it is a page with no items, which stays until NEWS or the person interrupts it.
    bool untilNews = false;
};

struct Question {
    std::string prompt;
    /// The answer that Enter gives, if any.
    std::string fallback{};
    /// Throws BadInput to refuse an answer.
    std::function<void(const std::string&)> check{};
    /// Whether the answer is taken whole, with no comment or filler around it.
    bool freeText = false;
};

}  // namespace connect4
