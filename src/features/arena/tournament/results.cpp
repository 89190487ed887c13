#include "features/arena/tournament/results.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace connect4 {

void PlayerResults::addGame(const ScheduledGame& game, Side own) {
    // More than the referee has ways to word a cause; a file may hold anything.
    constexpr std::size_t MAX_GROUPS = 32;
    const std::optional<Side> winner = game.record.winner();
    add(winner, own);
    const std::string& cause = game.record.forfeit;
    if (cause.empty() || winner == own) return;
    ++forfeits_;
    const std::string gist =
        cause.substr(0, std::min(cause.find_first_of("\";0123456789"), cause.find(" in position")));
    if (groups_.size() == MAX_GROUPS && !groups_.contains(gist)) return;
    ForfeitGroup& group = groups_[gist];
    if (++group.count == 1 || game.number < group.game) group = {group.count, game.number, cause};
}

std::vector<ForfeitGroup> PlayerResults::forfeitGroups() const {
    std::vector<ForfeitGroup> all;
    all.reserve(groups_.size());
    for (const auto& [gist, group] : groups_) all.push_back(group);
    std::ranges::sort(
        all, {}, [](const ForfeitGroup& group) { return std::pair(-group.count, group.game); });
    return all;
}

std::vector<std::string> distinctLabels(const std::vector<PlayerSpec>& players) {
    std::set<std::string> taken;
    for (const PlayerSpec& player : players) taken.insert(player.label());
    std::vector<std::string> labels;
    for (const PlayerSpec& player : players) {
        std::string label = player.label();
        if (std::ranges::count(labels, label) > 0) {
            for (int copy = 2; !taken.insert(label).second; ++copy) {
                label = player.label() + " (" + std::to_string(copy) + ')';
            }
        }
        labels.push_back(std::move(label));
    }
    return labels;
}

}  // namespace connect4
