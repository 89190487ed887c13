#include "player/search/solver/zeroed_memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace connect4::search {

constexpr std::size_t HUGE_PAGE = std::size_t{2} << 20;

ZeroedMemory::ZeroedMemory(std::size_t bytes) : bytes_(bytes) {
    // A last huge page is worth having if it is at least half used.
    bytes = std::max(bytes, (bytes + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE);
    std::size_t room = bytes + HUGE_PAGE;  // to start on a huge page's boundary
    start_ = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start_ == MAP_FAILED) throw std::bad_alloc();
    mapping_ = {start_, [room](void* address) { munmap(address, room); }};
    std::align(HUGE_PAGE, bytes, start_, room);
#ifdef MADV_HUGEPAGE
    madvise(start_, bytes, MADV_HUGEPAGE);
#endif
}

void ZeroedMemory::clear() {
    std::memset(start_, 0, bytes_);
}

}  // namespace connect4::search
