#pragma once

#include <unistd.h>

#include <utility>

namespace connect4 {

/// An open descriptor. Its lock, if it has one, lasts until it is closed or the process dies.
class FileHandle {
public:
    explicit FileHandle(int descriptor = -1) : descriptor_(descriptor) {}
    FileHandle(FileHandle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileHandle& operator=(FileHandle&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~FileHandle() {
        if (isOpen()) close(descriptor_);
    }

    int descriptor() const { return descriptor_; }
    bool isOpen() const { return descriptor_ >= 0; }

private:
    int descriptor_;
};

}  // namespace connect4
