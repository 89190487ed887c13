#include "features/arena/tournament/schedule.hpp"

#include <cstddef>
#include <utility>

#include "features/arena/tournament/opening_moves.hpp"
#include "player/match_openings.hpp"
#include "player/support/dice.hpp"

namespace connect4::arena {

Pair pairOf(std::size_t a, std::size_t b, const std::vector<std::string>& labels) {
    if (labels.at(b) < labels.at(a)) std::swap(a, b);
    std::vector<int> bytes;
    for (const unsigned char byte : labels[a] + '\n' + labels[b]) bytes.push_back(byte);
    Dice dice(digestOf(bytes, 1), 0);
    if (dice.below(2) == 1) std::swap(a, b);
    return {{a, b}, dice.next() / 2};  // halved, so that adding a round cannot overflow
}

Fixture Fixture::withColoursSwapped() const {
    return {{players[1], players[0]}, {seeds[1], seeds[0]}, opening};
}

Fixture Schedule::fixture(const Pair& pair, std::size_t round) const {
    const std::uint64_t stream = pair.key + round / 2;
    Dice dice(seed, stream);
    Fixture game{pair.players, {dice.next(), dice.next()}};
    if (!pair.fromStart) {
        game.opening = openings.empty()
                           ? randomOpening(rules, USUAL_OPENING_MOVES, dice)
                           : openings[(dealsOpenings ? stream : round / 2) % openings.size()];
    }
    return round % 2 == 0 ? game : game.withColoursSwapped();
}

Fixture ScheduledGame::fixture() const {
    const auto given = static_cast<std::ptrdiff_t>(record.given);
    const Fixture asEnded{players, seeds, {record.moves.begin(), record.moves.begin() + given}};
    return record.stolen ? asEnded.withColoursSwapped() : asEnded;
}

}  // namespace connect4::arena
