#pragma once

#include <cstddef>
#include <memory>

namespace connect4::search {

/// A block of zeros that costs nothing until it is written to, on huge pages where the system
/// has them: with small pages a table probe spends half its time translating the address.
class ZeroedMemory {
public:
    /// Throws std::bad_alloc if the system refuses.
    explicit ZeroedMemory(std::size_t bytes);

    template <class T>
    T* as() const {
        return static_cast<T*>(start_);
    }

    void clear();

private:
    std::shared_ptr<void> mapping_;
    void* start_;
    std::size_t bytes_;
};

}  // namespace connect4::search
