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

void addTo(Sums& sums, const Weights<std::int16_t>::Channels& more) {
    for (int i = 0; i < CHANNELS; ++i) sums[i] = static_cast<std::int16_t>(sums[i] + more[i]);
}

/// What one disc does to the sums.
struct Update {
    /// From this column on, one block takes the place of another.
    struct Change {
        int firstColumn;
        const Sums* added;
        const Sums* removed;
    };

    Change column;
    int count;
    /// Two for each line through a square, and one that is written but not counted.
    std::array<Change, 2 * 3 * Rules::MAX_TO_CONNECT + 1> lines;
};

/// Half of a column's sums. They may wrap around, which is only defined for unsigned numbers.
using Half = std::uint16_t __attribute__((vector_size(sizeof(Sums) / 2), may_alias));

template <int COLUMNS>
[[gnu::always_inline]] inline void applyChanges(Sums* sums, const Update::Change* changes,
                                                int count) {
    for (const Update::Change* change = changes; change != changes + count; ++change) {
        auto* halves = reinterpret_cast<Half*>(sums + change->firstColumn);
        const auto* added = reinterpret_cast<const Half*>(change->added);
        const auto* removed = reinterpret_cast<const Half*>(change->removed);
#pragma GCC unroll 12
        for (int i = 0; i < 2 * COLUMNS; ++i) halves[i] += added[i] - removed[i];
    }
}

[[gnu::always_inline]] inline void updateSums(const Sums* before, Sums* after, const Rules& rules,
                                              const Update& update) {
    std::copy_n(before, rules.columns(), after);
    applyChanges<1>(after, &update.column, 1);
    switch (rules.toConnect()) {
        case 3: applyChanges<3>(after, update.lines.data(), update.count); break;
        case 4: applyChanges<4>(after, update.lines.data(), update.count); break;
        case 5: applyChanges<5>(after, update.lines.data(), update.count); break;
        default: applyChanges<6>(after, update.lines.data(), update.count);
    }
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

/// The same code, inlined here so that it is compiled with these instructions.
[[gnu::target("avx2")]] void updateWithAvx2(const Sums* before, Sums* after, const Rules& rules,
                                            const Update& update) {
    updateSums(before, after, rules, update);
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

}  // namespace

/// A network laid out for one set of rules. A line's weights for all its columns form one *block*
/// of numbers, which can be added to their sums in one pass.
struct Evaluator::Layout {
    /// One line through a square.
    struct Crossing {
        int line;
        /// The square, as one of the line's.
        LineSquares square;
        int firstColumn;
        /// The line's blocks follow from here, by role and then by the squares held.
        int firstBlock;
    };

    Layout(const Network& network, const Rules& theRules, [[maybe_unused]] VectorPath path)
        : weights(network.weights), rules(theRules), stacks(rules.rows() + 1) {
#ifdef CONNECT4_X86_VECTORS
        if (path != VectorPath::PORTABLE) {
            update = updateWithAvx2;
            value = valueWithAvx2;
        }
#endif
        for (int height = 0; height <= rules.rows(); ++height) fillStacks(height);
        emptyBoard.fill(ofStack(0, {}));
        int firstBlock = 0;
        for (const SidewaysLine& line : sidewaysLinesOf(rules)) {
            // The lines to its right have the same features.
            if (line.left.column == 0) firstBlock = addBlocksOf(line);
            for (int i = 0; i < rules.toConnect(); ++i) {
                const Square square = line.square(i);
                const Crossing crossing{lineCount, 1U << i, line.left.column, firstBlock};
                crossings[square.column][square.row].push_back(crossing);
                for (const SideRole role : {0, 1})
                    addTo(emptyBoard[square.column], block(crossing, role, 0)[i]);
            }
            ++lineCount;
        }
        blocks.resize(blocks.size() + rules.toConnect());
    }

    void fillStacks(int height) {
        for (const SideRole role : {0, 1}) {
            for (int length = 0; length <= height; ++length) {
                Sums& sums = stacks[height][role][length];
                addTo(sums, weights.features[feature::ofRoom(rules.rows() - height)]);
                const std::optional<int> run = Run{role, length}.featureAt(height, rules);
                if (run) addTo(sums, weights.features[*run]);
            }
        }
    }

    /// Returns the number of the first.
    int addBlocksOf(const SidewaysLine& line) {
        const int first = static_cast<int>(blocks.size()) / rules.toConnect();
        const LineSquares all = (1U << rules.toConnect()) - 1;
        for (const SideRole role : {0, 1}) {
            for (LineSquares held = 0; held <= all; ++held) {
                for (int i = 0; i < rules.toConnect(); ++i) {
                    Sums& sums = blocks.emplace_back();
                    if ((held >> i & 1) != 0) continue;
                    sums = {weights.features[line.featureAt(i, all ^ held, role, rules)]};
                }
            }
        }
        return first;
    }

    const Sums* block(const Crossing& crossing, SideRole role, LineSquares held) const {
        const std::size_t index = crossing.firstBlock + (role << rules.toConnect()) + held;
        return &blocks[index * rules.toConnect()];
    }

    /// What a line gives once it is blocked, or complete.
    const Sums* emptyBlock() const { return &blocks[blocks.size() - rules.toConnect()]; }

    /// What a column's own discs and room give it.
    const Sums& ofStack(int height, Run run) const { return stacks[height][run.role][run.length]; }

    std::array<Sums, Rules::MAX_COLUMNS> emptyBoard{};
    const Weights<std::int16_t>& weights;
    Rules rules;
    int lineCount = 0;
    std::array<std::array<std::vector<Crossing>, Rules::MAX_ROWS>, Rules::MAX_COLUMNS> crossings;
    std::vector<Sums> blocks;
    std::vector<std::array<std::array<Sums, Rules::MAX_ROWS + 1>, 2>> stacks;
    decltype(&updateSums) update = updateSums;
    decltype(&valuePortably) value = valuePortably;
};

Evaluator::Evaluator(const Network& network, const Rules& rules, VectorPath path)
    : layout_(std::make_shared<Layout>(network, rules, path)),
      empties_(rules.squares()),
      held_(layout_->lineCount),
      sums_(empties_ + 1) {
    sums_[empties_] = layout_->emptyBoard;
}

int Evaluator::value() const {
    return layout_->value(sums_[empties_].data(), layout_->rules.columns(),
                          layout_->weights.heads[roleOfMover(empties_)]);
}

void Evaluator::setUp(const Board& board) {
    empties_ = layout_->rules.squares();
    columns_ = {};
    held_.assign(held_.size(), {});
    const SideRole mover = roleOfMover(board.emptySquares());
    for (int column = 0; column < layout_->rules.columns(); ++column) {
        for (int row = 0; row < board.height(column); ++row) {
            place(column, board.sideAt({column, row}) == board.sideToMove() ? mover : 1 - mover);
        }
    }
}

void Evaluator::place(int column, SideRole role) {
    const Layout& layout = *layout_;
    Column& stack = columns_[column];
    const int row = stack.height++;
    const Run under = stack.runs[row];
    stack.runs[row + 1] = {role, under.role == role ? under.length + 1 : 1};

    Update update;  // NOLINT(cppcoreguidelines-pro-type-member-init): only `count` lines are read
    update.column = {column, &layout.ofStack(row + 1, stack.runs[row + 1]),
                     &layout.ofStack(row, under)};
    // Each change is written, and only counted if it applies, which is quicker than a branch.
    int count = 0;
    for (const Layout::Crossing& crossing : layout.crossings[column][row]) {
        const LineSquares own = held_[crossing.line][role];
        const LineSquares others = held_[crossing.line][1 - role];
        update.lines[count] = {crossing.firstColumn,
                               layout.block(crossing, role, own | crossing.square),
                               layout.block(crossing, role, own)};
        count += others == 0 ? 1 : 0;  // the line grows
        update.lines[count] = {crossing.firstColumn, layout.emptyBlock(),
                               layout.block(crossing, 1 - role, others)};
        count += own == 0 ? 1 : 0;  // the other side's is blocked
        held_[crossing.line][role] = static_cast<std::uint8_t>(own | crossing.square);
    }
    update.count = count;
    --empties_;
    layout.update(sums_[empties_ + 1].data(), sums_[empties_].data(), layout.rules, update);
}

void Evaluator::undo(int column) {
    Column& stack = columns_[column];
    const SideRole role = stack.runs[stack.height--].role;
    for (const Layout::Crossing& crossing : layout_->crossings[column][stack.height]) {
        held_[crossing.line][role] ^= crossing.square;
    }
    ++empties_;
}

}  // namespace connect4::search
