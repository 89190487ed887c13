// `connect4 grade`. docs/grading.md explains its report, and lists the members of its JSON.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <mutex>

#include "features/arena/commands.hpp"
#include "features/coach/review/review_phrases.hpp"
#include "features/formats/position_list.hpp"
#include "features/formats/reading.hpp"
#include "player/grading/scorecard.hpp"
#include "player/support/parallel.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4::arena {
namespace {

constexpr std::array MARK_HEADINGS{"opening", "middle", "ending", "all"};

struct GradeSettings {
    std::string player;
    std::optional<std::size_t> count;
    InputFlags input;
    std::optional<std::uint64_t> seed;
    bool readsBoard = false;
};

/// A rate is never rounded up to 100%.
std::string rateOf(double marks, std::size_t positions) {
    if (positions == 0) return "-";
    const auto all = static_cast<double>(positions);
    return fmt::format("{:.0f}%", std::min(100 * marks / all, marks < all ? 99.0 : 100.0));
}

std::string nameOfLevel(int level) {
    return level == Scorecard::RANDOM_PLAY ? "random play" : fmt::format("level {}", level);
}

std::string drawRates(const Scorecard& card) {
    std::string table(12, ' ');
    for (std::size_t i = 0; i < MARK_HEADINGS.size(); ++i) {
        table += fmt::format(
            "{:>16}", fmt::format("{} ({})", MARK_HEADINGS.at(i), card.player.at(i).positions));
    }
    table += fmt::format("\n{0:12}{1}{1}{1}{1}\n", "", "      best  kept");
    const auto addRow = [&](const std::string& label, const MarksByPhase& row) {
        table += fmt::format("{:12}", label);
        for (const Marks& marks : row) {
            table += fmt::format("{:>10}{:>6}", rateOf(marks.best, marks.positions),
                                 rateOf(marks.keptResult, marks.positions));
        }
        table += '\n';
    };
    addRow("this player", card.player);
    for (int level = Level::PERFECT; level >= Scorecard::RANDOM_PLAY; --level)
        addRow(nameOfLevel(level), card.levels.at(level));
    return table;
}

std::string describeMarks(const Scorecard& card) {
    const Marks& total = card.player.back();
    std::string text =
        fmt::format("It played a best move in {:.0f} ({}), and kept the result in {:.0f} ({}).\n",
                    total.best, rateOf(total.best, total.positions), total.keptResult,
                    rateOf(total.keptResult, total.positions));
    if (card.isFutile()) text += "The grading stopped early, as it kept forfeiting.\n";
    if (const std::vector<int> nearest = card.nearestLevels(); !nearest.empty()) {
        // The widest that a 95% interval gets, which is for a rate of one half.
        const double margin = std::ceil(98 / std::sqrt(static_cast<double>(total.positions)));
        text += fmt::format("It is {} {}. Chance may move an overall rate by {}.\n",
                            nearest.size() > 1 ? "equally near" : "nearest",
                            listed(nearest, nameOfLevel), counted(std::lround(margin), "point"));
    }
    if (card.unsolved > 0) {
        text += fmt::format("Left out: {} too hard to solve; --movetime can allow longer.\n",
                            counted(card.unsolved, "position"));
    }
    if (card.steals > 0) {
        text += fmt::format("Left out: {} in which it would steal the first disc.\n",
                            counted(card.steals, "position"));
    }
    if (card.forfeits > 0) {
        text += fmt::format("\n{}, counted as wrong{}:\n", counted(card.forfeits, "forfeit"),
                            card.forfeits > card.firstForfeits.size() ? ". The first few" : "");
    }
    for (const auto& [board, cause] : card.firstForfeits) text += "  " + cause + '\n';
    return text;
}

Json withMarks(Json object, const MarksByPhase& row) {
    // Whole marks are written as integers.
    const auto number = [](double marks) {
        return marks == std::floor(marks) ? Json(std::llround(marks))
                                          : Json(std::round(100 * marks) / 100);
    };
    for (std::size_t i = 0; i < row.size(); ++i) {
        Json& part = i < PHASES_OF_A_GAME ? object["phases"][MARK_HEADINGS.at(i)] : object;
        part["positions"] = row.at(i).positions;
        part["best"] = number(row.at(i).best);
        part["kept_result"] = number(row.at(i).keptResult);
    }
    return object;
}

ReviewedMove reviewed(const GradedMove& move) {
    return reviewMove(move.question.board, move.column, move.question.analysis);
}

/// The classic game can always be solved. Under other rules --movetime can only lengthen the
/// solver's time, so that hurrying a bot does not change its exam.
std::chrono::milliseconds timeToSolve(const Options& options) {
    constexpr int LEAST = 1000;
    if (options.rules() == Rules{} || options.moveTime == 0) return {};
    return std::chrono::milliseconds(std::max(LEAST, options.moveTime.value_or(0)));
}

class Grading {
public:
    Grading(const GradeSettings& settings, Options options, const Console& console)
        : settings_(settings), options_(std::move(options)), console_(console) {}

    int run() {
        int status = 0;
        try {
            if (settings_.input.namesSource()) {
                status = askListed().exitStatus();
            } else {
                askSeeded();
            }
        } catch (const Interruption&) {
            note(console_, "stopped early, as the player forfeits again and again");
            status = EXIT_BAD_DATA;
        }
        if (card_.player.back().positions > 0) {
            console_.out << (options_.json ? toLine(asJson()) + '\n' : asText());
            return status;
        }
        throw BadInput(card_.unsolved > 0
                           ? "no position could be solved in time; --movetime can allow longer"
                           : "there are no positions to grade, or it stole the first disc in each");
    }

private:
    void askSeeded() {
        source_ = fmt::format("seed {}", seed_);
        ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
        const std::size_t count = settings_.count.value_or(300);
        std::size_t drawn = 0;
        const auto onDrawn = [&] { progress.updateCount("positions", ++drawn, count); };
        const std::vector<ExamQuestion> questions =
            examiner_.draw(options_.rules(), count, solving_, onDrawn, card_.unsolved);
        if (const std::size_t found = questions.size() + card_.unsolved; found < count) {
            progress.clear();
            note(console_,
                 fmt::format("found only {} of {} positions in which the choice of move matters",
                             found, count));
        }

        // Replies are marked in the order of their questions, so that the threads change nothing.
        std::vector<std::optional<ExamReply>> replies(questions.size());
        std::size_t marked = 0;
        std::mutex mutex;
        parallelFor(questions.size(), options_.threadCount(), [&](std::size_t i) {
            ExamReply reply = ask(questions[i].board, {.stop = &stop_});
            const std::scoped_lock lock(mutex);
            replies[i] = std::move(reply);
            for (; marked < questions.size() && replies[marked]; ++marked)
                mark(questions[marked], *replies[marked]);
            progress.updateCount("moves", marked, questions.size());
        });
    }

    ListTally askListed() {
        const InputFlags& input = settings_.input;
        source_ = input.file == "-" ? "standard input" : shown(input.file);
        if (input.file.empty()) source_ = "the command line";
        const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) {
            const auto question = examiner_.questionOn(position.board, limits);
            if (!question) {
                return Answer{.remark = "left out, as it could not be solved in time",
                              .inTurn = [this] { ++card_.unsolved; }};
            }
            const ExamReply reply = ask(position.board, limits);
            return Answer{.inTurn = [this, question, reply] { mark(*question, reply); }};
        };
        return answerPositions(input, options_, console_, solving_, answer);
    }

    ExamReply ask(const Board& board, SearchLimits limits) {
        limits.moveTime = spec_.limitsWithin(options_.limits()).moveTime;
        const auto start = std::chrono::steady_clock::now();
        ExamReply reply;
        try {
            reply.column = players_.moveIn(board, limits).column;
        } catch (const Steal&) {
            return reply;
        } catch (const Forfeit& forfeit) {
            reply.forfeit = forfeit.what();
        }
        reply.time = std::chrono::steady_clock::now() - start;
        return reply;
    }

    /// Throws Interruption if the player does nothing but forfeit.
    void mark(const ExamQuestion& question, const ExamReply& reply) {
        if (!stop_) card_.add(question, reply);
        if (!card_.isFutile()) return;
        stop_ = true;
        throw Interruption{};
    }

    std::string explain(const ReviewedMove& move, bool withBoard = false) const {
        const Commentary said =
            commentOn(move, examiner_.engine, {solving_.moveTime, solving_.threads});
        std::string words = describeCommentary(move, said, notation_);
        if (!withBoard) return words;
        return drawMarkedGrid(move.board, notation_, marksOf(move, said), console_.colour) + words;
    }

    std::string asText() const {
        std::string text =
            fmt::format("{} on {} from {} ({})\n{}\n{}", spec_.label(),
                        counted(card_.player.back().positions, "position"), source_,
                        options_.rules().describe(), describeMarks(card_), drawRates(card_));
        for (std::size_t i = 0; i < card_.worst.size(); ++i) {
            const ReviewedMove move = reviewed(card_.worst[i]);
            text +=
                fmt::format("\nWorst move {} of {}: column {} in position {}\n{}\n", i + 1,
                            card_.worst.size(), notation_.column(move.column),
                            nameOfPosition(move.board, options_.zeroBased), explain(move, true));
        }
        return text;
    }

    Json asJson() const {
        Json object{{"player", spec_.label()},         {"seed", seed_},
                    {"levels", Json::array()},         {"nearest_levels", card_.nearestLevels()},
                    {"worst", Json::array()},          {"forfeits", card_.forfeits},
                    {"first_forfeits", Json::array()}, {"stopped_early", card_.isFutile()},
                    {"unsolved", card_.unsolved},      {"steals", card_.steals}};
        for (std::size_t level = 0; level < card_.levels.size(); ++level)
            object["levels"].push_back(withMarks({{"level", level}}, card_.levels.at(level)));
        for (const GradedMove& graded : card_.worst) {
            const ReviewedMove move = reviewed(graded);
            object["worst"].push_back({{"position", notation_.moves(move.board.moves())},
                                       {"column", notation_.numberOf(move.column)},
                                       {"score", move.played.score.value()},
                                       {"best_column", notation_.numberOf(move.bestColumn)},
                                       {"best_score", move.best.score.value()},
                                       {"text", explain(move)}});
        }
        for (const auto& [board, cause] : card_.firstForfeits) {
            object["first_forfeits"].push_back(
                {{"position", notation_.moves(board.moves())}, {"error", cause}});
        }
        return withMarks(object, card_.player);
    }

    const GradeSettings& settings_;
    Options options_;
    const Console& console_;
    Notation notation_ = options_.notation();
    std::uint64_t seed_ = settings_.seed.value_or(1);
    PlayerSpec spec_ = options_.computerSpec(settings_.player).seeded(seed_);
    std::atomic<bool> stop_ = false;
    SearchLimits solving_{timeToSolve(options_), options_.threadCount(), &stop_};
    Examiner examiner_{Engine(options_.engineOptions()), seed_};
    /// The player must not share the examiner's table, which holds the answers.
    PlayerPool players_{spec_, Engine(options_.engineOptions())};
    /// Where the positions are from, such as "seed 1".
    std::string source_;
    Scorecard card_;
};

int gradeCommand(const GradeSettings& settings, const Options& options, const Console& console) {
    if (settings.count && settings.input.namesSource())
        throw UsageError("give either --count or your own positions");
    const PlayerSpec player = options.computerSpec(settings.player);
    requireSinglePositions(player, settings.readsBoard);
    return Grading(settings, withRulesFor(player, options), console).run();
}

}  // namespace

void addGrade(const Flags& program) {
    auto& settings = program.storage<GradeSettings>();
    const auto run = std::bind_front(gradeCommand, std::cref(settings));
    const Flags grade = program.command("grade", "Score a player's moves against perfect play", run)
                            .withUsualFlags();
    grade.reword("--movetime",
                 "The player's time (default 10000); off 7x6 also the solver's, if over 1000");
    grade.text("player", "PLAYER", settings.player, listPlayerKinds()).required();
    grade.number<std::size_t>("--count", settings.count, 1, 100000,
                              "How many seeded positions (default 300)");
    settings.input.declare(grade, "These positions instead");
    grade.toggle("--reads-board", settings.readsBoard,
                 "Grade a CodinGame bot that needs no earlier turns");
    grade.seed(settings.seed);
    grade.json();
    grade.players();
}

}  // namespace connect4::arena
