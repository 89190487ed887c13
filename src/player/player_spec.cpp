#include "player/player_spec.hpp"

#include <array>
#include <random>

#include "board/text/words.hpp"
#include "player/mcts_player.hpp"
#include "player/minimax_player.hpp"
#include "player/random_player.hpp"
#include "player/support/errors.hpp"

namespace connect4 {
namespace {

std::vector<PlayerKind> builtInKinds() {
    using std::make_unique;
    using Strength = PlayerKind::Strength;
    return {{.word = PlayerSpec::RANDOM,
             .label = "Random",
             .description = "picks any column, from a seed",
             .make = [](const PlayerSpec& spec, const Engine&,
                        const SearchLimits&) { return make_unique<RandomPlayer>(*spec.seed); },
             .takesSeed = true},
            {.word = PlayerSpec::MINIMAX,
             .label = "Minimax",
             .description = "looks ahead to a depth that you choose",
             .make =
                 [](const PlayerSpec& spec, const Engine& engine, const SearchLimits& limits) {
                     return make_unique<MinimaxPlayer>(spec.strength, engine, limits);
                 },
             .strength = Strength{"depth", "Depth: how many moves should it look ahead?", 6,
                                  &Rules::squares}},
            {.word = PlayerSpec::PERFECT,
             .label = "Perfect",
             .description = "never makes a mistake",
             .make =
                 [](const PlayerSpec&, const Engine& engine, const SearchLimits& limits) {
                     return make_unique<MinimaxPlayer>(MinimaxPlayer::PERFECT, engine, limits);
                 }},
            {.word = PlayerSpec::LEVEL,
             .label = "By level",
             .description = "ten opponents, from beginner to perfect",
             .make =
                 [](const PlayerSpec& spec, const Engine& engine, const SearchLimits& limits) {
                     return make_unique<MinimaxPlayer>(Level{spec.strength, *spec.seed}, engine,
                                                       limits);
                 },
             .takesSeed = true,
             .strength =
                 Strength{"level", "Which level?", 3, [](const Rules&) { return Level::PERFECT; }}},
            {.word = PlayerSpec::MCTS,
             .label = "Monte Carlo",
             .description = "plays many games out at random",
             .make =
                 [](const PlayerSpec& spec, const Engine&, const SearchLimits& limits) {
                     return make_unique<MctsPlayer>(spec.strength, *spec.seed, limits);
                 },
             .takesSeed = true,
             .strength = Strength{"playouts", "How many playouts a move?", 1000,
                                  [](const Rules&) { return MctsPlayer::MAX_PLAYOUTS; }}}};
}

std::vector<PlayerKind>& allKinds() {
    static std::vector<PlayerKind> kinds = builtInKinds();
    return kinds;
}

std::string required(std::string_view text, const std::string& what) {
    if (trimmed(text).empty()) throw BadInput(what + " is missing");
    return std::string(trimmed(text));
}

void takeName(std::string_view& text, PlayerSpec& spec) {
    const std::size_t end = text.find_first_of("=:");
    if (end == std::string_view::npos || text[end] != '=') return;
    spec.name = required(text.substr(0, end), "a player's name");
    text = trimmed(text.substr(end + 1));
}

void takeMoveTime(std::string_view& text, PlayerSpec& spec) {
    const std::size_t at = text.rfind('@');
    if (at == std::string_view::npos || !text.ends_with("ms")) return;
    const std::string_view number = text.substr(at + 1, text.size() - at - 3);
    if (!allDigits(number)) return;
    spec.moveTime =
        std::chrono::milliseconds(readInteger(number, 0, MAX_MOVE_TIME, "the move time"));
    text = trimmed(text.substr(0, at));
}

/// Reads what follows the kind's word. Returns false if the kind takes more or fewer settings.
bool readSettings(std::string_view text, const Rules& rules, PlayerSpec& spec) {
    const PlayerKind* kind = spec.computerKind();
    if (kind == nullptr) return text.empty() && (spec.isHuman() || spec.isFriend());
    if (kind->checkRules) kind->checkRules(rules);
    if (!kind->argument.empty()) {
        if (!text.starts_with(':')) return false;
        spec.command = required(text.substr(1), "what follows " + kind->word + ":");
        return true;
    }

    const std::vector<std::string_view> settings = split(text, ": \t");
    const std::size_t needed = kind->strength ? 1 : 0;
    const std::size_t allowed = needed + (kind->takesSeed ? 1 : 0);
    if (text.ends_with(':') || settings.size() < needed || settings.size() > allowed) return false;
    if (const auto& strength = kind->strength) {
        spec.strength =
            readInteger(settings[0], 1, strength->highest(rules), "the " + strength->name);
    }
    if (settings.size() > needed) {
        spec.seed = readInteger<std::uint64_t>(settings.back(), 0, UINT64_MAX, "the seed");
    }
    return true;
}

std::string patternOf(const PlayerKind& kind) {
    if (!kind.argument.empty()) return kind.word + ':' + kind.argument;
    std::string strength = kind.strength ? ':' + kind.strength->name : "";
    for (char& letter : strength) letter = toUpper(letter);
    return kind.word + strength + (kind.takesSeed ? "[:SEED]" : "");
}

}  // namespace

const std::vector<PlayerKind>& playerKinds() {
    return allKinds();
}

void setExtraPlayerKinds(const std::vector<PlayerKind>& kinds) {
    allKinds() = builtInKinds();
    allKinds().insert(allKinds().end(), kinds.begin(), kinds.end());
}

std::string listPlayerKinds() {
    return listed(playerKinds(), patternOf, " or ");
}

const PlayerKind* PlayerSpec::computerKind() const {
    const auto found = std::ranges::find(playerKinds(), kind, &PlayerKind::word);
    return found == playerKinds().end() ? nullptr : &*found;
}

std::optional<PlayerSpec> PlayerSpec::read(std::string_view text, const Rules& rules) {
    PlayerSpec spec;
    std::string_view rest = trimmed(text);
    takeName(rest, spec);
    takeMoveTime(rest, spec);
    spec.kind = lowerCase(rest.substr(0, rest.find_first_of(": \t")));
    rest.remove_prefix(spec.kind.size());
    if (!readSettings(rest, rules, spec)) return std::nullopt;
    return spec;
}

std::string PlayerSpec::toString() const {
    std::string text = name.empty() ? "" : name + '=';
    text += kind;
    if (strength > 0) text += ':' + std::to_string(strength);
    if (isOutside()) {
        text += ':' + command;
    } else if (seed) {
        text += ':' + std::to_string(*seed);
    }
    return moveTime ? text + '@' + std::to_string(moveTime->count()) + "ms" : text;
}

PlayerSpec PlayerSpec::seeded(std::uint64_t fallback) const {
    PlayerSpec spec = *this;
    if (computerKind() != nullptr && computerKind()->takesSeed) spec.seed = seed.value_or(fallback);
    return spec;
}

PlayerSpec PlayerSpec::variedBy(std::uint64_t gameSeed) const {
    PlayerSpec spec = seeded(0);
    if (spec.seed) *spec.seed ^= gameSeed;
    return spec;
}

SearchLimits PlayerSpec::limitsWithin(SearchLimits limits) const {
    limits.moveTime = moveTime.value_or(limits.moveTime);
    return limits;
}

std::unique_ptr<Player> PlayerSpec::makeComputer(const Engine& shared,
                                                 const SearchLimits& limits) const {
    if (needsConsent)
        throw Forfeit("its command came from a file, and nobody has agreed to run it");
    if (computerKind() == nullptr) throw std::invalid_argument("a computer player is needed here");
    return computerKind()->make(seeded(0), shared.countingApart(), limitsWithin(limits));
}

std::uint64_t freshSeed() {
    return std::random_device{}() % 1000000;
}

}  // namespace connect4
