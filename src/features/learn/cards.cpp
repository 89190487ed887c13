#include "features/learn/cards.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <numeric>
#include <sstream>
#include <tuple>

#include "player/search/levels.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view openings();
}  // namespace connect4::embedded

namespace connect4::learn {
namespace {

constexpr int GAMES_AGAINST_A_LEVEL = 250;

/// The cards that each of some games needs.
using Games = std::vector<std::vector<const Card*>>;

/// Plays the strategy against a level, once for each seed, as far as a diagram.
void playGames(const Board& board, int level, const std::vector<int>& seeds,
               std::vector<const Card*> needed, const Engine& engine, Games& games) {
    const std::optional<CardInPlay> card = Strategy::builtIn().cardAt(board);
    if (card) needed.push_back(&cardsOf(Side::RED).at(card->index));
    const Board next = board.after(strategyMoves(board).front());
    if (next.isOver() || (card && !card->column)) {
        games.insert(games.end(), seeds.size(), needed);
        return;
    }
    const std::vector<int> replies = sampleLevel(level, seeds, next, engine);
    std::map<int, std::vector<int>> seedsByReply;
    for (std::size_t i = 0; i < seeds.size(); ++i) seedsByReply[replies[i]].push_back(seeds[i]);
    for (const auto& [reply, some] : seedsByReply) {
        playGames(next.after(reply), level, some, needed, engine, games);
    }
}

/// No two levels share a seed, so their chances are unrelated.
Games gamesAgainst(const std::vector<int>& levels) {
    const Engine engine({.hashMegabytes = 4, .useBook = false});
    Games games;
    for (const int level : levels) {
        std::vector<int> seeds(GAMES_AGAINST_A_LEVEL);
        std::iota(seeds.begin(), seeds.end(), level * GAMES_AGAINST_A_LEVEL);
        playGames(analysisBoard(), level, seeds, {}, engine, games);
    }
    return games;
}

}  // namespace

std::vector<Card> readOpenings(std::string_view text) {
    std::istringstream in{std::string(text)};
    std::vector<Card> cards;
    for (const auto& [line, moves, rest] : readFields(readContentLines(in), "openings", 1)) {
        cards.push_back({{Notation().play(analysisBoard(), moves).moves()},
                         Notation().readColumn(split(rest, " ").at(0))});
    }
    return cards;
}

const std::vector<Card>& cardsOf(Side side) {
    static const std::vector<Card> OPENINGS = readOpenings(embedded::openings());
    return side == Side::RED ? Strategy::builtIn().cards() : OPENINGS;
}

std::vector<int> strategyMoves(const Board& board) {
    const CardInPlay card = Strategy::builtIn().cardFor(board).value_or(CardInPlay{});
    return card.column ? std::vector{*card.column} : moveOf(card.diagram, board).columns;
}

int dayNow() {
    constexpr std::time_t SECONDS_PER_DAY = 86400;
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return static_cast<int>(std::max<std::time_t>(now + local.tm_gmtoff, 0) / SECONDS_PER_DAY);
}

Schedule afterRightAnswer(Schedule schedule, int today) {
    static constexpr std::array DAYS_PUT_OFF{1, 3, 7, 16, 35, 80, 180};
    if (schedule.due > today) return schedule;  // another copy of the program has counted it
    const int step = std::min(schedule.streak, static_cast<int>(DAYS_PUT_OFF.size()) - 1);
    return {step + 1, today + DAYS_PUT_OFF.at(step)};
}

Deck::Deck(Side side, const Progress& progress, int today) : size(cardsOf(side).size()) {
    const std::map<std::string, Schedule> schedules = progress.schedules();
    for (const Card& card : cardsOf(side)) {
        const auto found = schedules.find(keyOf(card));
        if (found == schedules.end()) {
            unseen.push_back(&card);
            continue;
        }
        if (found->second.due <= today) due.push_back(&card);
        if (found->second.streak > 0) learned.insert(&card);
    }
    std::ranges::sort(
        due, {}, [&](const Card* card) { return std::pair(schedules.at(keyOf(*card)).due, card); });
}

std::string describeDeck(const Deck& deck) {
    return fmt::format("{} of {} cards learned, {} due", deck.learned.size(), deck.size,
                       deck.due.size());
}

void putLikeliestFirst(std::vector<const Card*>& cards) {
    static const Games GAMES = gamesAgainst({3, 5, 7});
    std::map<const Card*, int> uses;
    for (const std::vector<const Card*>& game : GAMES) {
        for (const Card* card : game) ++uses[card];
    }
    std::ranges::sort(cards, {}, [&](const Card* card) {
        return std::tuple(-uses[card], card->positions.front().size(), card);
    });
}

int percentWonWith(const std::set<const Card*>& cards) {
    if (cards.empty()) return 0;
    static const Games GAMES = gamesAgainst({4, 6});
    const auto won = std::ranges::count_if(GAMES, [&](const std::vector<const Card*>& game) {
        return std::ranges::all_of(game, [&](const Card* card) { return cards.contains(card); });
    });
    return static_cast<int>(100 * won / std::ssize(GAMES));
}

std::string describeShareWon(const Deck& deck) {
    return fmt::format("The cards that you have learned win {}% of a set of test games.",
                       percentWonWith(deck.learned));
}

}  // namespace connect4::learn
