#include <fmt/format.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "features/analysis/position_sampler.hpp"
#include "textui/command_line.hpp"

namespace connect4 {
namespace {

/// The sampler remembers every position, so as not to repeat it.
constexpr std::size_t MAX_SAMPLED_POSITIONS = 100000000;

struct PositionsSettings {
    std::size_t count = 0;
    std::optional<std::string> discs;
    bool winsInOne = false;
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

int positionsCommand(const PositionsSettings& settings, const Options& options,
                     const Console& console) {
    SampleOptions sample{.rules = options.rules(),
                         .count = settings.count,
                         .seed = options.seed.value_or(1),
                         .allowWinInOne = settings.winsInOne,
                         .threads = options.threadCount()};
    if (settings.discs) readDiscRange(*settings.discs, sample);

    const Notation notation = options.notation();
    const std::size_t found = samplePositions(sample, [&](const Board& board) {
        console.out << notation.moves(board.moves()) << '\n';
        if (!console.out.flush()) throw std::runtime_error("cannot write the output");
    });
    if (found == sample.count) return 0;
    throw std::runtime_error(fmt::format("found only {} of {} distinct positions{}", found,
                                         sample.count,
                                         settings.discs ? "; a wider --discs may hold more" : ""));
}

}  // namespace

void addPositions(const Flags& program) {
    const auto settings = std::make_shared<PositionsSettings>();
    const auto run = [settings](const Options& options, const Console& console) {
        return positionsCommand(*settings, options, console);
    };
    const Flags positions =
        program.command("positions", "Print positions to label or test on", run);
    positions.number<std::size_t>("--count", settings->count, 1, MAX_SAMPLED_POSITIONS, "How many")
        .required();
    positions.seed();
    positions.text("--discs", "A-B", settings->discs,
                   "How many discs each has: a range or one number (default: any)");
    positions.toggle("--wins-in-one", settings->winsInOne,
                     "Allow those in which the side to move can win at once");
    positions.rules();
    positions.threads();
    positions.zeroBased();
}

}  // namespace connect4
