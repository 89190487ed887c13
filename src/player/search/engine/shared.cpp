#include "player/search/engine/shared.hpp"

#include <algorithm>
#include <string>

namespace connect4 {

using search::Book;
using search::Estimator;
using search::Network;
using search::Solver;

std::shared_ptr<Solver> Engine::Shared::solverFor(const Rules& rules, bool timed) {
    const std::scoped_lock lock(mutex_);
    switchTo(rules);
    if (solver_) return solver_;
    try {
        const bool withBook = options_.useBook && rules == Rules{};
        solver_ = Solver::create(rules, options_.hashMegabytes << 20,
                                 {.path = options_.vectorPath,
                                  .book = withBook ? &Book::builtIn() : nullptr,
                                  .mostlyBrief = withBook || timed});
    } catch (const std::bad_alloc&) {
        throw TableUnavailable("cannot allocate the solver's table of " +
                               std::to_string(options_.hashMegabytes) + " MB");
    }
    return solver_;
}

std::shared_ptr<Estimator> Engine::Shared::estimatorFor(const Rules& rules) {
    constexpr std::size_t BYTES_PER_HASH_MEGABYTE = (std::size_t{1} << 20) / 8;
    constexpr std::size_t MAX_BYTES = std::size_t{32} << 20;
    const std::scoped_lock lock(mutex_);
    switchTo(rules);
    if (estimator_) return estimator_;
    try {
        const std::size_t bytes =
            std::min(options_.hashMegabytes * BYTES_PER_HASH_MEGABYTE, MAX_BYTES);
        estimator_ =
            std::make_shared<Estimator>(Network::forPlay(), rules, options_.vectorPath, bytes);
    } catch (const std::bad_alloc&) {
        throw TableUnavailable("cannot allocate the table for estimates");
    }
    return estimator_;
}

void Engine::Shared::switchTo(const Rules& rules) {
    if (rules == rules_) return;
    solver_.reset();
    estimator_.reset();
    rules_ = rules;
}

}  // namespace connect4
