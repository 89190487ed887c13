#include "player/support/helpers.hpp"

#include <sys/mman.h>

#include <cstddef>
#include <exception>

namespace connect4 {

/// Under a cap on memory, the threads' stacks could take all that the work itself needs. So this
/// much is held back while they are made, and they begin once it is free again.
constexpr std::size_t ROOM_FOR_WORK = std::size_t{32} << 20;

Helpers::Helpers(int wanted, const std::function<void()>& work) {
    if (wanted <= 0) return;
    const std::scoped_lock lock(starting_);
    void* room = mmap(nullptr, ROOM_FOR_WORK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return;
    try {
        for (int i = 0; i < wanted; ++i) {
            threads_.emplace_back([this, work] {
                starting_.lock();
                starting_.unlock();
                work();
            });
        }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the others do the work
    }
    munmap(room, ROOM_FOR_WORK);
}

}  // namespace connect4
