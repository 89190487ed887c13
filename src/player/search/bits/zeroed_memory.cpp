#include "player/search/bits/zeroed_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace connect4::search {

constexpr std::size_t SMALL_PAGE = 4096;

ZeroedMemory::ZeroedMemory(std::size_t bytes) : bytes_(bytes) {
    // A last huge page is worth having if it is at least half used.
    bytes = std::max(bytes, (bytes + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE);
    std::size_t room = bytes + HUGE_PAGE;  // to start on a huge page's boundary
    start_ = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start_ == MAP_FAILED) throw std::bad_alloc();
    mapping_ = {start_, [room](void* address) { munmap(address, room); }};
    std::align(HUGE_PAGE, bytes, start_, room);
#ifdef MADV_DONTFORK
    madvise(start_, bytes, MADV_DONTFORK);  // or starting a bot would copy the table
#endif
#ifdef MADV_HUGEPAGE
    madvise(start_, bytes, MADV_HUGEPAGE);
#endif
}

void ZeroedMemory::clear() {
    std::memset(start_, 0, bytes_);
}

bool ZeroedMemory::touchNextPage() {
    if (touchedBytes_ >= bytes_) return false;
    const std::size_t end = std::min(bytes_, touchedBytes_ + HUGE_PAGE);
    for (; touchedBytes_ < end; touchedBytes_ += SMALL_PAGE) as<char>()[touchedBytes_] = 0;
    return true;
}

}  // namespace connect4::search
