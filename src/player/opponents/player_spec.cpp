#include "player/opponents/player_spec.hpp"

#include <random>

#include "board/text/words.hpp"
#include "player/minimax_player.hpp"
#include "player/random_player.hpp"

namespace connect4 {

PlayerSpec PlayerSpec::parse(std::string_view text, const Rules& rules) {
    const std::string lower = lowerCase(text);
    const std::vector<std::string_view> parts = split(lower, ": \t");
    const auto is = [&](std::string_view name, std::size_t least, std::size_t most) {
        return parts.size() >= least && parts.size() <= most && parts[0] == name &&
               !lower.ends_with(':');
    };
    const auto seedAt = [&](std::size_t index) -> std::optional<std::uint64_t> {
        if (index >= parts.size()) return std::nullopt;
        return readInteger<std::uint64_t>(parts[index], 0, UINT64_MAX, "the seed");
    };
    if (is("human", 1, 1)) return {Kind::HUMAN};
    if (is("perfect", 1, 1)) return {Kind::PERFECT};
    if (is("random", 1, 2)) return {Kind::RANDOM, 0, seedAt(1)};
    if (is("minimax", 2, 2)) {
        return {Kind::MINIMAX, readInteger(parts[1], 1, rules.squares(), "the depth")};
    }
    if (is("level", 2, 3)) {
        const int level = readInteger(parts[1], Level::WEAKEST, Level::PERFECT, "the level");
        return {Kind::LEVEL, level, seedAt(2)};
    }
    throw BadInput(inQuotes(text) +
                   " is not a player: use human, random:SEED, minimax:DEPTH, "
                   "level:N, level:N:SEED or perfect");
}

std::string PlayerSpec::toString() const {
    const std::string seedPart = seed ? ':' + std::to_string(*seed) : "";
    switch (kind) {
        case Kind::RANDOM: return "random" + seedPart;
        case Kind::MINIMAX: return "minimax:" + std::to_string(strength);
        case Kind::LEVEL: return "level:" + std::to_string(strength) + seedPart;
        case Kind::PERFECT: return "perfect";
        default: return "human";
    }
}

PlayerSpec PlayerSpec::seeded(std::uint64_t fallback) const {
    if (kind != Kind::RANDOM && kind != Kind::LEVEL) return *this;
    return {kind, strength, seed.value_or(fallback)};
}

std::unique_ptr<Player> PlayerSpec::makeComputer(const Engine& shared,
                                                 const SearchLimits& limits) const {
    const Engine engine = shared.countingApart();
    switch (kind) {
        case Kind::RANDOM: return std::make_unique<RandomPlayer>(seed.value_or(0));
        case Kind::MINIMAX: return std::make_unique<MinimaxPlayer>(strength, engine, limits);
        case Kind::LEVEL:
            return std::make_unique<MinimaxPlayer>(Level{strength, seed.value_or(0)}, engine,
                                                   limits);
        case Kind::PERFECT:
            return std::make_unique<MinimaxPlayer>(MinimaxPlayer::PERFECT, engine, limits);
        default: throw std::invalid_argument("a computer player is needed here, not a human");
    }
}

std::uint64_t freshSeed() {
    return std::random_device{}() % 1000000;
}

}  // namespace connect4
