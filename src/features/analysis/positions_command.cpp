#include "features/analysis/commands.hpp"
#include "player/grading/position_sampler.hpp"

namespace connect4 {
namespace {

/// The sampler remembers every position, so as not to repeat it.
constexpr std::size_t MAX_SAMPLED_POSITIONS = 100000000;

struct PositionsFlags {
    SampleOptions sample;
    std::optional<std::string> discs;
    std::optional<std::uint64_t> seed;
};

void readDiscRange(std::string_view text, SampleOptions& sample) {
    const std::size_t dash = text.find('-');
    const std::optional<int> fewest = parseInteger<int>(text.substr(0, dash));
    const std::optional<int> most =
        dash == std::string_view::npos ? fewest : parseInteger<int>(text.substr(dash + 1));
    // A full board has no move left, but 0-42 is a natural way to ask for everything.
    const int squares = sample.rules.squares();
    if (!fewest || !most || *fewest > *most || *fewest >= squares || *most > squares) {
        throw UsageError(fmt::format(
            "--discs must be a number from 0 to {}, or a rising range of them such as 4-12, not {}",
            squares - 1, inQuotes(text)));
    }
    sample.fewestDiscs = *fewest;
    sample.mostDiscs = *most;
}

int positionsCommand(const PositionsFlags& flags, const Options& options, const Console& console) {
    SampleOptions sample = flags.sample;
    sample.rules = options.rules();
    sample.seed = flags.seed.value_or(1);
    sample.threads = options.threadCount();
    if (flags.discs) readDiscRange(*flags.discs, sample);

    const Notation notation = options.notation();
    const std::size_t found = samplePositions(sample, [&](const Board& board) {
        console.out << notation.moves(board.moves()) << '\n';
        if (!console.out.flush()) throw std::runtime_error("cannot write the output");
    });
    if (found == sample.count) return 0;
    throw std::runtime_error(fmt::format("found only {} of {} distinct positions{}", found,
                                         sample.count,
                                         flags.discs ? "; a wider --discs may hold more" : ""));
}

}  // namespace

void addPositionsCommand(const Flags& program) {
    PositionsFlags& flags = program.storage<PositionsFlags>();
    const Flags positions = program.command("positions", "Print positions to label or test on",
                                            std::bind_front(positionsCommand, std::cref(flags)));
    positions
        .number<std::size_t>("--count", flags.sample.count, 1, MAX_SAMPLED_POSITIONS, "How many")
        .required();
    positions.seed(flags.seed);
    positions.text("--discs", "A-B", flags.discs,
                   "How many discs each has: a range or one number (default: any)");
    positions.toggle("--wins-in-one", flags.sample.allowWinInOne,
                     "Allow those in which the side to move can win at once");
    positions.rules();
    positions.threads();
    positions.zeroBased();
}

}  // namespace connect4
