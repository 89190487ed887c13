#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "player/search/limits.hpp"
#include "player/support/parallel.hpp"

namespace connect4::screen {

/// A value that one thread writes and another reads.
template <class Value>
class Mailbox {
public:
    void set(Value value) {
        const std::scoped_lock lock(mutex_);
        value_ = std::move(value);
    }

    Value get() const {
        const std::scoped_lock lock(mutex_);
        return value_;
    }

private:
    mutable std::mutex mutex_;
    Value value_{};
};

/// Runs a search off the interface thread. Destroying it stops the search and waits for that.
class Worker {
public:
    /// Throws std::runtime_error if the system refuses the thread.
    Worker(SearchLimits limits, std::function<void(const SearchLimits&)> work,
           std::function<void()> onFinished) {
        limits.stop = &stop_;
        limits.onProgress = [this](const SearchProgress& progress) { progress_.set(progress); };
        auto run = [this, limits = std::move(limits), work = std::move(work),
                    onFinished = std::move(onFinished)] {
            try {
                work(limits);
            } catch (...) {
                failure_ = std::current_exception();
            }
            finished_ = true;
            onFinished();
        };
        try {
            thread_.emplace(std::move(run));
        } catch (const std::system_error& error) {
            throw std::runtime_error("cannot start a thread to think on (" +
                                     error.code().message() + "); --plain needs none");
        }
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { hurry(); }

    /// Ends the search as if its time were up.
    void hurry() { stop_ = true; }

    /// Throws what the work threw.
    bool finished() const {
        if (!finished_) return false;
        if (failure_) std::rethrow_exception(failure_);
        return true;
    }

    SearchProgress progress() const { return progress_.get(); }

private:
    std::atomic<bool> stop_ = false;
    std::atomic<bool> finished_ = false;
    std::exception_ptr failure_;
    Mailbox<SearchProgress> progress_;
    /// Last, so that it is joined before the rest is destroyed.
    std::optional<JoiningThread> thread_;
};

}  // namespace connect4::screen
