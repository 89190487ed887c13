#include "player/search/network/evaluator.hpp"

#include <algorithm>
#include <cstring>

#ifdef CONNECT4_X86_VECTORS
#include <immintrin.h>
#endif

namespace connect4::search {
namespace {

using Head = Weights<std::int16_t>::Head;

constexpr std::int16_t HIGHEST_SUM = CHANNEL_CEILING * Network::SUM_UNIT;
constexpr int HIGHEST_HIDDEN = HIDDEN_CEILING * Network::SUM_UNIT;
constexpr int FACTOR_BITS = std::countr_zero(unsigned{Network::FACTOR_UNIT});

int pointsOfOutput(int output) {
    return static_cast<int>(std::int64_t{output} * POINTS_PER_LOG_ODDS /
                            (std::int64_t{Network::SUM_UNIT} * Network::FACTOR_UNIT));
}

void changePortably(Sums* sums, const Update::Change& change, int columns) {
    for (int column = 0; column < columns; ++column) {
        Sums changed = sums[change.firstColumn + column];
        for (int i = 0; i < CHANNELS; ++i) {
            changed[i] = static_cast<std::int16_t>(changed[i] + change.added[column][i] -
                                                   change.removed[column][i]);
        }
        sums[change.firstColumn + column] = changed;
    }
}

void updatePortably(const Sums* before, Sums* after, const Rules& rules, const Update& update) {
    std::copy_n(before, rules.columns(), after);
    changePortably(after, update.column, 1);
    for (int i = 0; i < update.count; ++i)
        changePortably(after, update.lines[i], rules.toConnect());
}

int valuePortably(const Sums* sums, int columns, const Head& head) {
    Sums pooled{};
    for (int column = 0; column < columns; ++column) {
        for (int i = 0; i < CHANNELS; ++i) {
            const std::int16_t clipped = std::clamp<std::int16_t>(sums[column][i], 0, HIGHEST_SUM);
            pooled[i] = static_cast<std::int16_t>(pooled[i] + clipped);
        }
    }
    int output = 0;
    for (int unit = 0; unit < HIDDEN; ++unit) {
        int input = 0;
        for (int i = 0; i < CHANNELS; ++i) input += pooled[i] * head.hidden[unit][i];
        output += std::clamp((input >> FACTOR_BITS) + head.bias[unit], 0, HIGHEST_HIDDEN) *
                  head.output[unit];
    }
    return pointsOfOutput(output);
}

#ifdef CONNECT4_X86_VECTORS

// A column's sums fill two registers of sixteen, and a register holds eight hidden units.
static_assert(CHANNELS == 32 && HIDDEN % 8 == 0);
using Shorts = std::int16_t __attribute__((vector_size(32)));
using Ints = std::int32_t __attribute__((vector_size(32)));

[[gnu::target("avx2")]] Shorts halfOf(const std::array<std::int16_t, CHANNELS>& channels,
                                      int half) {
    Shorts numbers;
    std::memcpy(&numbers, &channels[half * CHANNELS / 2], sizeof numbers);
    return numbers;
}

/// Sums may wrap around, which is only defined for unsigned numbers.
using Wrapping = std::uint16_t __attribute__((vector_size(32), may_alias));

template <int COLUMNS>
[[gnu::target("avx2")]] void changeWithAvx2(Sums* sums, const Update::Change* changes, int count) {
    for (const Update::Change* change = changes; change != changes + count; ++change) {
        auto* halves = reinterpret_cast<Wrapping*>(sums + change->firstColumn);
        const auto* added = reinterpret_cast<const Wrapping*>(change->added);
        const auto* removed = reinterpret_cast<const Wrapping*>(change->removed);
#pragma GCC unroll 12
        for (int i = 0; i < 2 * COLUMNS; ++i) halves[i] += added[i] - removed[i];
    }
}

[[gnu::target("avx2")]] void updateWithAvx2(const Sums* before, Sums* after, const Rules& rules,
                                            const Update& update) {
    std::copy_n(before, rules.columns(), after);
    changeWithAvx2<1>(after, &update.column, 1);
    switch (rules.toConnect()) {
        case 3: changeWithAvx2<3>(after, update.lines.data(), update.count); break;
        case 4: changeWithAvx2<4>(after, update.lines.data(), update.count); break;
        case 5: changeWithAvx2<5>(after, update.lines.data(), update.count); break;
        default: changeWithAvx2<6>(after, update.lines.data(), update.count);
    }
}

/// The inputs of eight hidden units. Each starts as eight partial sums. Adding neighbours twice
/// leaves one for each half of a register, and the halves are then added.
[[gnu::target("avx2")]] Ints inputsOfEight(const std::array<Shorts, 2>& pooled,
                                           const std::array<std::int16_t, CHANNELS>* factors) {
    std::array<Ints, 8> parts{};
    for (Ints& part : parts) {
        part = Ints(_mm256_madd_epi16(__m256i(pooled[0]), __m256i(halfOf(*factors, 0)))) +
               Ints(_mm256_madd_epi16(__m256i(pooled[1]), __m256i(halfOf(*factors, 1))));
        ++factors;
    }
    for (std::size_t count = 4; count >= 2; count /= 2) {
        for (std::size_t i = 0; i < count; ++i) {
            parts[i] = Ints(_mm256_hadd_epi32(__m256i(parts[2 * i]), __m256i(parts[2 * i + 1])));
        }
    }
    constexpr int LOW_HALVES = 0x20;
    constexpr int HIGH_HALVES = 0x31;
    return Ints(_mm256_permute2x128_si256(__m256i(parts[0]), __m256i(parts[1]), LOW_HALVES)) +
           Ints(_mm256_permute2x128_si256(__m256i(parts[0]), __m256i(parts[1]), HIGH_HALVES));
}

[[gnu::target("avx2")]] Ints eightFrom(const std::int16_t* numbers) {
    return Ints(_mm256_cvtepi16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(numbers))));
}

template <class Vector, class Number>
[[gnu::target("avx2")]] Vector clipped(Vector numbers, Number ceiling) {
    const Vector positive = numbers > 0 ? numbers : Vector{};
    return positive < ceiling ? positive : Vector{} + ceiling;
}

[[gnu::target("avx2"), gnu::flatten]] int valueWithAvx2(const Sums* sums, int columns,
                                                        const Head& head) {
    std::array<Shorts, 2> pooled{};
    for (int column = 0; column < columns; ++column) {
        pooled[0] += clipped(halfOf(sums[column], 0), HIGHEST_SUM);
        pooled[1] += clipped(halfOf(sums[column], 1), HIGHEST_SUM);
    }
    Ints outputs{};
    for (int unit = 0; unit < HIDDEN; unit += 8) {
        const Ints inputs = inputsOfEight(pooled, &head.hidden[unit]) >> FACTOR_BITS;
        outputs += clipped(inputs + eightFrom(&head.bias[unit]), HIGHEST_HIDDEN) *
                   eightFrom(&head.output[unit]);
    }
    int output = 0;
    for (int i = 0; i < 8; ++i) output += outputs[i];
    return pointsOfOutput(output);
}

#endif

const Layers& layersFor([[maybe_unused]] VectorPath path) {
#ifdef CONNECT4_X86_VECTORS
    static constexpr Layers WITH_AVX2{updateWithAvx2, valueWithAvx2};
    if (path != VectorPath::PORTABLE) return WITH_AVX2;
#endif
    static constexpr Layers PORTABLE{updatePortably, valuePortably};
    return PORTABLE;
}

}  // namespace

Evaluator::Evaluator(const BoardNetwork& network, VectorPath path)
    : network_(network),
      layers_(layersFor(path)),
      empties_(network.rules().squares()),
      held_(network.lineCount()),
      sums_(empties_ + 1) {
    sums_[empties_] = network.sumsOfEmptyBoard();
}

void Evaluator::setUp(const Board& board) {
    empties_ = network_.rules().squares();
    columns_ = {};
    held_.assign(held_.size(), {});
    const SideRole mover = roleOfMover(board.emptySquares());
    for (int column = 0; column < network_.rules().columns(); ++column) {
        for (int row = 0; row < board.height(column); ++row) {
            place(column, board.sideAt({column, row}) == board.sideToMove() ? mover : 1 - mover);
        }
    }
}

void Evaluator::place(int column, SideRole role) {
    Column& stack = columns_[column];
    const int row = stack.height++;
    const Run under = stack.runs[row];
    stack.runs[row + 1] = {role, under.role == role ? under.length + 1 : 1};

    Update update;  // NOLINT(cppcoreguidelines-pro-type-member-init): only `count` lines are read
    update.column = {column, &network_.ofStack(row + 1, stack.runs[row + 1]),
                     &network_.ofStack(row, under)};
    // Each change is written, and only counted if it applies, which is quicker than a branch.
    int count = 0;
    for (const BoardNetwork::Crossing& crossing : network_.crossings({column, row})) {
        const LineSquares own = held_[crossing.line][role];
        const LineSquares others = held_[crossing.line][1 - role];
        update.lines[count] = {crossing.firstColumn,
                               network_.block(crossing, role, own | crossing.square),
                               network_.block(crossing, role, own)};
        count += others == 0 ? 1 : 0;  // the line grows
        update.lines[count] = {crossing.firstColumn, network_.emptyBlock(),
                               network_.block(crossing, 1 - role, others)};
        count += own == 0 ? 1 : 0;  // the other side's is blocked
        held_[crossing.line][role] = static_cast<std::uint8_t>(own | crossing.square);
    }
    update.count = count;
    --empties_;
    layers_.update(sums_[empties_ + 1].data(), sums_[empties_].data(), network_.rules(), update);
}

void Evaluator::undo(int column) {
    Column& stack = columns_[column];
    const SideRole role = stack.runs[stack.height--].role;
    for (const BoardNetwork::Crossing& crossing : network_.crossings({column, stack.height})) {
        held_[crossing.line][role] ^= crossing.square;
    }
    ++empties_;
}

}  // namespace connect4::search
