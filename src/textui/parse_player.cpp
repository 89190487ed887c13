#include "textui/parse_player.hpp"

#include "textui/text.hpp"

namespace connect4 {
namespace {

void requireShowable(std::string_view text, std::size_t longest, const std::string& what) {
    if (printable(text, longest) == text) return;
    throw BadInput(
        fmt::format("{} must be at most {} characters, with no control codes", what, longest));
}

}  // namespace

PlayerSpec parsePlayer(std::string_view text, const Rules& rules, bool mayBeFriend) {
    const std::optional<PlayerSpec> spec = PlayerSpec::read(text, rules);
    if (!spec || (spec->isFriend() && !mayBeFriend))
        throw BadInput(inQuotes(text) + " is not a player: use human, " + listPlayerKinds());
    requireShowable(spec->name, PlayerSpec::LONGEST_NAME, "a player's name");
    requireShowable(spec->command, PlayerSpec::LONGEST_COMMAND, "what follows " + spec->kind + ":");
    return *spec;
}

}  // namespace connect4
