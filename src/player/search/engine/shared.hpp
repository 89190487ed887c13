#pragma once

#include <memory>
#include <mutex>

#include "player/search/engine.hpp"
#include "player/search/play/estimator.hpp"
#include "player/search/solver/solver.hpp"

namespace connect4 {

/// The searches that an engine and its copies share, each made when it is first needed. Only those
/// for the latest rules are kept, so that memory stays within the one size.
class Engine::Shared {
public:
    explicit Shared(const EngineOptions& options) : options_(options) {}

    /// `timed` says whether the search at hand has a time limit. Both throw TableUnavailable.
    std::shared_ptr<search::Solver> solverFor(const Rules& rules, bool timed);
    std::shared_ptr<search::Estimator> estimatorFor(const Rules& rules);

private:
    void switchTo(const Rules& rules);

    EngineOptions options_;
    std::mutex mutex_;
    Rules rules_;
    std::shared_ptr<search::Solver> solver_;
    std::shared_ptr<search::Estimator> estimator_;
};

}  // namespace connect4
