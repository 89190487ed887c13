#include "player/support/parallel.hpp"

#include <sched.h>
#include <sys/mman.h>

#include <algorithm>

namespace connect4 {

/// Under a memory limit, the threads' stacks could use up the memory that the work needs. So this
/// much is reserved while the threads are created, and they start once it has been released.
constexpr std::size_t ROOM_FOR_WORK = std::size_t{48} << 20;

HelperThreads::HelperThreads(int wanted, const std::function<void()>& work) {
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

int allCores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace connect4
