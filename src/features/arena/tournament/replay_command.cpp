// `connect4 replay`, with which a student plays one of a tournament's games again.

#include "features/arena/tournament/submissions.hpp"
#include "features/arena/tournament/tournament.hpp"
#include "player/support/errors.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"

namespace connect4::arena {
namespace {

/// Plays the recorded moves of a game for as long as the other player does.
class RecordedPlayer final : public Player {
public:
    RecordedPlayer(std::vector<int> moves, bool steals)
        : moves_(std::move(moves)), steals_(steals) {}

    int suggestMove(const Board& board) override {
        const std::vector<int>& played = board.moves();
        if (played.size() >= moves_.size() ||
            !std::equal(played.begin(), played.end(), moves_.begin())) {
            throw Forfeit("the record has no move here");
        }
        if (std::exchange(steals_, false)) throw Steal();
        return moves_[played.size()];
    }

private:
    std::vector<int> moves_;
    bool steals_;
};

struct ReplaySettings : EntrantSettings {
    std::string side;
    std::string moves;
    std::size_t given = 0;
    std::optional<std::uint64_t> seed;
    bool stolen = false;
};

std::string describeReplay(const ScheduledGame& game, const std::vector<int>& recorded,
                           const Notation& notation) {
    const std::vector<int>& moves = game.record.moves;
    const auto [now, then] = std::ranges::mismatch(moves, recorded);
    const Side own = game.players[0] == 0 ? Side::RED : Side::BLACK;
    const std::size_t number = now - moves.begin() + 1;
    if (now != moves.end()) {
        return fmt::format("At move {} it now plays {}, where {}.\n", number, notation.column(*now),
                           then == recorded.end() ? "the record ends"
                                                  : "the record has " + notation.column(*then));
    }
    const std::string agreement = then == recorded.end()
                                      ? "It played every recorded move again.\n"
                                      : fmt::format("It left the record at move {}.\n", number);
    if (game.isForfeitBy(opponentOf(own)))
        return agreement + "The record ends on its opponent's turn.\n";
    return agreement + describeStatus(game.record) + '\n';
}

int replayCommand(const ReplaySettings& settings, const Options& given, const Console& console) {
    const Entrants entrants = gatherEntrants(settings, given.rules(), console);
    const Entrant& entrant = entrants.all.at(0);
    if (!entrant.canPlay()) throw BadInput(entrant.label + " cannot start: " + entrant.failure);
    const Options options = withRulesFor(entrant.player, given);
    const Notation notation = options.notation();
    const std::vector<int> moves = fromArguments(
        [&] { return notation.play(analysisBoard(options.rules()), settings.moves).moves(); });
    if (settings.given > moves.size())
        throw UsageError("--given is more than the number of --moves");

    // --as is the side on which it ended. Whoever began as Black made the steal.
    const bool beginsAsRed = (settings.side == "red") != settings.stolen;
    ScheduledGame start{{.rules = options.rules(), .moves = moves, .given = settings.given}};
    start.record.moves.resize(settings.given);
    start.players = beginsAsRed ? Pairing{0, 1} : Pairing{1, 0};
    const Engine engine(options.engineOptions());
    const ScheduledGame game = playScheduled(start, [&](Side side) -> std::unique_ptr<Player> {
        if ((side == Side::RED) != beginsAsRed)
            return std::make_unique<RecordedPlayer>(moves, settings.stolen && beginsAsRed);
        return entrant.makePlayer(settings.seed.value_or(1), engine, options);
    });
    console.out << drawGrid(game.record.board(), notation, console.colour)
                << "Moves: " << notation.moves(game.record.moves) << '\n'
                << describeReplay(game, moves, notation);
    return 0;
}

}  // namespace

std::string commandToReplay(const Entrant& entrant, const ScheduledGame& game, Side own,
                            const Options& options) {
    const GameRecord& record = game.record;
    const Rules& rules = record.rules;
    PlayerSpec unnamed = entrant.player;
    unnamed.name.clear();
    std::string command = "connect4 replay ";
    command += entrant.submission.empty()
                   ? shellWord(unnamed.toString())
                   : shellPath(entrant.submission) + " --protocol " + unnamed.kind;
    command += fmt::format(" --as {} --seed {} --movetime {} --given {} --moves {}",
                           lowerCase(nameOf(own)), game.seeds.at(indexOf(own)),
                           options.limits().moveTime.count(), record.stolen ? 0 : record.given,
                           Notation(rules).moves(record.moves));
    if (record.stolen) command += " --stolen";
    if (rules != withRulesFor(entrant.player, {}).rules()) {
        command +=
            fmt::format(" --columns {} --rows {} --connect {}{}", rules.columns(), rules.rows(),
                        rules.toConnect(), rules.diagonals() ? "" : " --no-diagonals");
    }
    const BotOptions& bots = botOptions();
    if (bots.startup != BotOptions{}.startup)
        command += fmt::format(" --bot-startup {}", bots.startup);
    if (bots.megabytes != BotOptions{}.megabytes)
        command += fmt::format(" --bot-memory {}", bots.megabytes);
    for (const fs::path& shared : bots.paths) command += " --bot-path " + shellWord(shared);
    return command + " --bot-log -";
}

void addReplay(const Flags& program) {
    auto& settings = program.storage<ReplaySettings>();
    const auto run = std::bind_front(replayCommand, std::cref(settings));
    const Flags replay =
        program.command("replay", "Run a bot again against the recorded moves of a game", run)
            .withUsualFlags();
    replay.words("player", settings.arguments, "A submission, or " + listPlayerKinds())
        .count(1, 1)
        .required();
    replay.text("--moves", "MOVES", settings.moves, "All the moves of the game").required();
    replay.text("--as", "SIDE", settings.side, "The player's side")
        .oneOf({"red", "black"})
        .required();
    replay.number<std::size_t>("--given", settings.given, 0, 1000,
                               "How many moves were the opening (default 0)");
    replay.toggle("--stolen", settings.stolen, "The game began with a CodinGame steal");
    replay.seed(settings.seed);
    settings.declare(replay);
}

}  // namespace connect4::arena
