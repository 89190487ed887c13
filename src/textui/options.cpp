#include "textui/options.hpp"

#include <ostream>

#include "player/support/parallel.hpp"
#include "textui/parse_player.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {

Rules Options::rules() const {
    return fromArguments([&] { return fromInput<Rules>(columns, rows, connect, !noDiagonals); });
}

PlayerSpec Options::playerSpec(const std::string& text, const Rules& under) {
    return fromArguments([&] { return parsePlayer(text, under); });
}

PlayerSpec Options::computerSpec(const std::string& text) const {
    const PlayerSpec spec = playerSpec(text, rules());
    if (spec.isHuman()) {
        throw UsageError("this command needs a computer player; `play` takes a human");
    }
    return spec;
}

EngineOptions Options::engineOptions() const {
    EngineOptions options{hash.value_or(EngineOptions{}.hashMegabytes), !noBook};
    for (const VectorPath path : {VectorPath::PORTABLE, VectorPath::AVX2, VectorPath::AVX512}) {
        if (vectorPath != nameOf(path)) continue;
        if (path > fastestVectorPath()) throw UsageError("this processor lacks " + vectorPath);
        options.vectorPath = path;
    }
    return options;
}

int Options::threadCount() const {
    return threads.value_or(allCores());
}

SearchLimits Options::limits(std::chrono::milliseconds defaultTime) const {
    return {moveTime ? std::chrono::milliseconds(*moveTime) : defaultTime, threadCount()};
}

Context Options::context(const Console& console) const {
    Context context{.rules = rules(),
                    .rulesGiven = rulesGiven,
                    .engineOptions = engineOptions(),
                    .limits = limits(),
                    .moveTimeGiven = moveTime.has_value(),
                    .zeroBased = zeroBased,
                    .atTerminal = console.inIsTerminal,
                    .stateFolder = stateFolder(),
                    .registry = registry};
    context.database->warn = [&err = console.err](const std::string& warning) {
        err << "connect4: " << warning << '\n';
    };
    return context;
}

}  // namespace connect4
