#pragma once

#include <cstddef>
#include <memory>

namespace connect4::search {

/// A block of zeros that costs nothing until it is written to, on huge pages where the system
/// has them: with small pages a table probe spends half its time translating the address.
class ZeroedMemory {
public:
    static constexpr std::size_t HUGE_PAGE = std::size_t{2} << 20;

    /// Throws std::bad_alloc if the system refuses.
    explicit ZeroedMemory(std::size_t bytes);

    template <class T>
    T* as() const {
        return static_cast<T*>(start_);
    }

    void clear();

    /// Makes the system supply one more huge page's worth, or returns false if there is none left.
    /// The block must not be in use yet.
    bool touchNextPage();

private:
    std::shared_ptr<void> mapping_;
    void* start_;
    std::size_t bytes_;
    std::size_t touchedBytes_ = 0;
};

}  // namespace connect4::search
