#include "textui/player_spec.hpp"

#include <array>
#include <random>

#include "textui/text.hpp"
#include "player/minimax_player.hpp"
#include "player/mcts_player.hpp"
#include "features/arena/bots/protocols.hpp"
#include "player/random_player.hpp"
#include "player/support/errors.hpp"

namespace connect4 {
namespace {

using Kind = PlayerSpec::Kind;

/// In the order of Kind.
constexpr auto KIND_NAMES =
    std::to_array<std::string_view>({"human", "random", "minimax", "level", "perfect", "mcts",
                                     "friend", "exec", "kaggle", "codingame", "uci"});

std::string showable(std::string_view text, std::size_t longest, const std::string& what) {
    if (text.empty()) throw BadInput(what + " is missing");
    if (printable(text, longest) == text) return std::string(text);
    throw BadInput(what + " must be at most " + std::to_string(longest) +
                   " characters, with no control codes");
}

void takeName(std::string_view& text, PlayerSpec& spec) {
    const std::size_t end = text.find_first_of("=:");
    if (end == std::string_view::npos || text[end] != '=') return;
    spec.name = showable(trimmed(text.substr(0, end)), PlayerSpec::LONGEST_NAME, "a player's name");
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

/// Returns false if the kind takes more or fewer settings.
bool readSettings(std::string_view text, const Rules& rules, PlayerSpec& spec) {
    const std::vector<std::string_view> settings = split(text, ": \t");
    const bool hasStrength =
        spec.kind == Kind::MINIMAX || spec.kind == Kind::LEVEL || spec.kind == Kind::MCTS;
    const bool hasSeed = spec.seeded(0).seed.has_value();
    const std::size_t needed = hasStrength ? 1 : 0;
    if (text.ends_with(':') || settings.size() < needed ||
        settings.size() > needed + (hasSeed ? 1 : 0))
        return false;

    if (spec.kind == Kind::MINIMAX)
        spec.strength = readInteger(settings[0], 1, rules.squares(), "the depth");
    if (spec.kind == Kind::LEVEL)
        spec.strength = readInteger(settings[0], Level::WEAKEST, Level::PERFECT, "the level");
    if (spec.kind == Kind::MCTS)
        spec.strength = readInteger(settings[0], 1, MctsPlayer::MAX_PLAYOUTS, "the playouts");
    if (settings.size() > needed)
        spec.seed = readInteger<std::uint64_t>(settings.back(), 0, UINT64_MAX, "the seed");
    return true;
}

}  // namespace

PlayerSpec PlayerSpec::parse(std::string_view text, const Rules& rules, bool mayBeFriend) {
    PlayerSpec spec;
    std::string_view rest = trimmed(text);
    takeName(rest, spec);
    takeMoveTime(rest, spec);
    const std::string word = lowerCase(rest.substr(0, rest.find_first_of(": \t")));
    rest.remove_prefix(word.size());

    const auto* known = std::ranges::find(KIND_NAMES, word);
    if (known != KIND_NAMES.end()) spec.kind = static_cast<Kind>(known - KIND_NAMES.begin());
    if (spec.isOutside() && rest.starts_with(':')) {
        if (spec.kind == Kind::UCI && !rules.diagonals())
            throw BadInput("a uci: engine needs rules with diagonals");
        spec.command =
            showable(trimmed(rest.substr(1)), LONGEST_COMMAND, "what follows " + word + ":");
    } else if (known == KIND_NAMES.end() || spec.isOutside() || (spec.isFriend() && !mayBeFriend) ||
               !readSettings(rest, rules, spec)) {
        throw BadInput(
            inQuotes(text) +
            " is not a player: use human, random:SEED, minimax:DEPTH, level:N, level:N:SEED, "
            "perfect, mcts:PLAYOUTS[:SEED], exec:COMMAND, kaggle:FILE, codingame:COMMAND or "
            "uci:COMMAND");
    }
    return spec;
}

std::string PlayerSpec::toString() const {
    std::string text = name.empty() ? "" : name + '=';
    text += KIND_NAMES.at(static_cast<std::size_t>(kind));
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
    const bool usesChance =
        !isHuman() && !isFriend() && kind != Kind::MINIMAX && kind != Kind::PERFECT;
    if (usesChance) spec.seed = seed.value_or(fallback);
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

std::unique_ptr<Player> PlayerSpec::makeComputer(const Engine& shared, const SearchLimits& limits,
                                                 const BotAllowance& allowance) const {
    if (needsConsent)
        throw Forfeit("its command came from a file, and nobody has agreed to run it");
    const Engine engine = shared.countingApart();
    const SearchLimits own = limitsWithin(limits);
    const std::uint64_t chance = seed.value_or(0);
    const BotSetup bot{command, chance, own, allowance};
    switch (kind) {
        case Kind::RANDOM: return std::make_unique<RandomPlayer>(chance);
        case Kind::MINIMAX: return std::make_unique<MinimaxPlayer>(strength, engine, own);
        case Kind::LEVEL:
            return std::make_unique<MinimaxPlayer>(Level{strength, chance}, engine, own);
        case Kind::PERFECT:
            return std::make_unique<MinimaxPlayer>(MinimaxPlayer::PERFECT, engine, own);
        case Kind::MCTS: return std::make_unique<MctsPlayer>(strength, chance, own);
        case Kind::EXEC: return makeExecBot(bot);
        case Kind::KAGGLE: return makeKaggleBot(bot);
        case Kind::CODINGAME: return makeCodinGameBot(bot);
        case Kind::UCI: return makeUciBot(bot);
        default: throw std::invalid_argument("a computer player is needed here, not a human");
    }
}

std::uint64_t freshSeed() {
    return std::random_device{}() % 1000000;
}

}  // namespace connect4
