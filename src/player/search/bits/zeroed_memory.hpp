#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace connect4::search {

/// A block of zeros that costs nothing until it is written to, on huge pages where the system
/// has them: with small pages a table probe spends half its time translating the address.
class ZeroedMemory {
public:
    static constexpr std::size_t HUGE_PAGE = std::size_t{2} << 20;

    /// Throws std::bad_alloc if the system refuses.
    explicit ZeroedMemory(std::size_t bytes) : bytes_(bytes) {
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

    template <class T>
    T* as() const {
        return static_cast<T*>(start_);
    }

    /// Makes the system supply one more huge page's worth, or returns false if there is none left.
    /// The block must not be in use yet.
    bool touchNextPage() {
        if (touchedBytes_ >= bytes_) return false;
        const std::size_t end = std::min(bytes_, touchedBytes_ + HUGE_PAGE);
        for (; touchedBytes_ < end; touchedBytes_ += SMALL_PAGE) as<char>()[touchedBytes_] = 0;
        return true;
    }

private:
    static constexpr std::size_t SMALL_PAGE = 4096;

    std::shared_ptr<void> mapping_;
    void* start_ = nullptr;
    std::size_t bytes_;
    std::size_t touchedBytes_ = 0;
};

}  // namespace connect4::search
