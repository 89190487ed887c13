// Trains the learned evaluation by self-play, and goes on from FILE if that exists. It writes FILE
// as it goes, so it may be stopped at any time.
//
//    train_network chances|scores FILE GAMES DEPTH RATE
//    train_network calibrate FILE GAMES DEPTH
//
// The built-in networks took 25 and 7 minutes of one core, with -O3 -march=native -ffast-math.
// Another run gives other weights, since they depend on rounding and on the search.
//
//    train_network chances play-network.bin 500000 3 0.002
//    train_network calibrate play-network.bin 1600 9
//    train_network scores order-network.bin 200000 2 0.002

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <numbers>

#include "calibration.hpp"
#include "network_file.hpp"
#include "self_play.hpp"

namespace {

using namespace connect4;
using namespace connect4::training;

/// After so many games the rules change, and the players get the latest weights.
constexpr int GAMES_PER_ROUND = 25;
constexpr int GAMES_PER_REPORT = 20000;
/// Examples are drawn from so many of the latest, which mixes the rules and the games.
constexpr std::size_t EXAMPLES_KEPT = 400000;
constexpr int STUDIES_PER_EXAMPLE = 2;
constexpr int BATCH = 512;

class Trainer {
public:
    Trainer(const Subject& subject, const std::filesystem::path& file, std::uint64_t seed)
        : subject_(subject),
          file_(file),
          dice_(seed, 0),
          learner_(exists(file) ? Learner(*readNetwork(file)) : Learner(dice_)) {}

    void run(int games, int depth, double rate) {
        for (int game = 0; game < games; game += GAMES_PER_ROUND) {
            learner_.exportTo(*network_);
            SelfPlay selfPlay(subject_, *network_, subject_.pickRules(dice_), depth);
            std::size_t fresh = 0;
            for (int i = 0; i < GAMES_PER_ROUND; ++i) fresh += keep(selfPlay.play(dice_));
            const double falling = (1 + std::cos(std::numbers::pi * game / games)) / 2;
            study(fresh * STUDIES_PER_EXAMPLE, static_cast<float>(rate * (0.02 + 0.98 * falling)));
            if (game % GAMES_PER_REPORT == 0) report(game);
        }
        report(games);
    }

private:
    std::size_t keep(std::vector<Example> examples) {
        for (Example& example : examples) {
            if (examples_.size() < EXAMPLES_KEPT) examples_.emplace_back();
            examples_[kept_++ % EXAMPLES_KEPT] = std::move(example);
        }
        return examples.size();
    }

    void study(std::size_t count, float rate) {
        for (std::size_t i = 0; i < count; ++i) {
            error_ += learner_.study(examples_[dice_.next() % examples_.size()], subject_);
            if (++studied_ % BATCH == 0) learner_.step(rate);
        }
    }

    void report(int games) {
        learner_.exportTo(*network_);
        writeNetwork(*network_, file_);
        fmt::print(stderr, "{} games, {} positions, mean squared error {:.5f}\n", games, kept_,
                   error_ / static_cast<double>(std::max<std::size_t>(studied_, 1)));
        error_ = 0;
        studied_ = 0;
    }

    const Subject& subject_;
    std::filesystem::path file_;
    Dice dice_;
    Learner learner_;
    std::unique_ptr<search::Network> network_ = std::make_unique<search::Network>();
    std::vector<Example> examples_;
    std::size_t kept_ = 0;
    std::size_t studied_ = 0;
    double error_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() == 4 && arguments[0] == "calibrate") {
        const auto network = readNetwork(arguments[1]);
        calibrate(*network, std::stoi(arguments[2]), std::stoi(arguments[3]));
        writeNetwork(*network, arguments[1]);
        return 0;
    }
    if (arguments.size() != 5)
        throw std::invalid_argument("expected SUBJECT FILE GAMES DEPTH RATE");
    const int games = std::stoi(arguments[2]);
    Trainer(Subject::named(arguments[0]), arguments[1], games)
        .run(games, std::stoi(arguments[3]), std::stod(arguments[4]));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}
