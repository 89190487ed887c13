#include "textui/options.hpp"

#include "player/support/parallel.hpp"

namespace connect4 {

Rules Options::rules() const {
    return fromArguments([&] { return fromInput<Rules>(columns, rows, connect, !noDiagonals); });
}

PlayerSpec Options::playerSpec(const std::string& text, const Rules& under) {
    return fromArguments([&] { return PlayerSpec::parse(text, under); });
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

ReadingOptions Options::reading() const {
    ReadingOptions options{analysisBoard(rules()), zeroBased, toMove, std::nullopt, solve.check};
    if (!firstRow.empty()) options.firstRow = firstRow == "top" ? FirstRow::TOP : FirstRow::BOTTOM;
    return options;
}

int Options::threadCount() const {
    return threads.value_or(allCores());
}

SearchLimits Options::limits(std::chrono::milliseconds defaultTime) const {
    return {moveTime ? std::chrono::milliseconds(*moveTime) : defaultTime, threadCount()};
}

}  // namespace connect4
