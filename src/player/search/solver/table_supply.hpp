#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "player/search/solver/table.hpp"

namespace connect4::search {

/// Hands out the tables to search with. Probes land all over a table, and each first touch makes
/// the system clear a huge page, so even a short search would pay for all of a large one. Searches
/// therefore begin with small tables, ready the large ones a page at a time, and then move over.
template <class Geometry>
class TableSupply {
public:
    using Held = std::shared_ptr<Tables<Geometry>>;

    /// If searches are `mostlyBrief`, the first tables are smaller, and only a long one moves on.
    TableSupply(const Geometry& geo, std::size_t bytes, bool mostlyBrief)
        : whole_(std::make_shared<Tables<Geometry>>(geo, bytes)),
          current_(whole_),
          leastNodesToMove_(mostlyBrief ? LONG_SEARCH_NODES : 0) {
        const std::size_t first = mostlyBrief ? FIRST_BYTES_IF_BRIEF : FIRST_BYTES;
        if (bytes <= first) return;
        current_ = std::make_shared<Tables<Geometry>>(geo, first);
        // The rest is left until the first tables are freed, so that memory stays within `bytes`.
        pagesToReady_ = (bytes - first) / ZeroedMemory::HUGE_PAGE;
    }

    Held current() {
        const std::scoped_lock lock(mutex_);
        return current_;
    }

    /// Searches call this whenever they check the watch. It may replace the tables that they hold.
    void advance(Held& held, std::uint64_t nodesSoFar) {
        if (held == whole_ || nodesSoFar < leastNodesToMove_) return;
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock) return;
        if (pagesToReady_ == 0) {
            held = current_ = whole_;
        } else if (++checks_ % CHECKS_PER_PAGE == 0) {
            whole_->readyNextPage();
            --pagesToReady_;
        }
    }

private:
    static constexpr std::size_t FIRST_BYTES = std::size_t{128} << 20;
    static constexpr std::size_t FIRST_BYTES_IF_BRIEF = std::size_t{24} << 20;
    static constexpr std::uint64_t LONG_SEARCH_NODES = 5000000;
    /// Most of the time still goes on the search, and little is forgotten in the move.
    static constexpr std::size_t CHECKS_PER_PAGE = 4;

    const Held whole_;
    std::mutex mutex_;
    Held current_;
    std::uint64_t leastNodesToMove_;
    std::size_t pagesToReady_ = 0;
    std::size_t checks_ = 0;
};

}  // namespace connect4::search
