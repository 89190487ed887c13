// connect4._core. python/connect4/ gives it its public face.
#include "module.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <future>

#include "board/text/bad_input.hpp"
#include "player/player_spec.hpp"
#include "player/support/errors.hpp"

namespace connect4::python {
namespace {

constexpr int MAX_THREADS = 4096;

/// It is never destroyed, since a daemon thread may still be searching when Python exits.
const Engine* engineOfProcess = nullptr;

/// A forked child, such as a worker of multiprocessing, does not inherit the solver's table.
void forgetEngine() {
    engineOfProcess = nullptr;
}

/// Releases the GIL for as long as it lives.
class WithoutGil {
public:
    WithoutGil() = default;
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() { takeGil(); }

    /// Runs Python's signal handlers, and throws what they raise.
    void checkSignals() {
        takeGil();
        std::exception_ptr raised;
        if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nb::python_error());
        released_ = PyEval_SaveThread();
        if (raised) std::rethrow_exception(raised);
    }

private:
    /// While Python exits, it ends a daemon thread that asks for the GIL by unwinding its stack.
    /// That would abort the process, so the thread waits here for the exit instead.
    void takeGil() try { PyEval_RestoreThread(released_); } catch (...) {
        while (true) pause();
    }

    PyThreadState* released_ = PyEval_SaveThread();
};

void translateException(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const BadInput& error) {
        PyErr_SetString(PyExc_ValueError, error.what());
    } catch (const OutOfTime& error) {
        PyErr_SetString(PyExc_TimeoutError, error.what());
    } catch (const TableUnavailable& error) {
        PyErr_SetString(PyExc_MemoryError, error.what());
    }
}

}  // namespace

const Engine& sharedEngine() {
    if (engineOfProcess == nullptr) engineOfProcess = new Engine();
    return *engineOfProcess;
}

SearchLimits limitsOf(int threads, std::optional<double> seconds) {
    if (threads < 1 || threads > MAX_THREADS)
        throw std::invalid_argument("threads must be from 1 to " + std::to_string(MAX_THREADS));
    if (seconds && !(*seconds > 0)) throw std::invalid_argument("timeout must be above 0 seconds");
    const double milliseconds = std::min<double>(1000 * seconds.value_or(0), MAX_MOVE_TIME);
    return {std::chrono::milliseconds(std::lround(std::ceil(milliseconds))), threads};
}

void runSearch(SearchLimits limits, const std::function<void(const SearchLimits&)>& search) {
    WithoutGil python;
    limits.onProgress = [&](const SearchProgress&) { python.checkSignals(); };
    search(limits);
}

void runBatch(SearchLimits limits, const std::function<void(const SearchLimits&)>& work) {
    constexpr std::chrono::milliseconds BETWEEN_CHECKS{50};
    std::atomic<bool> stop = false;
    limits.stop = &stop;
    WithoutGil python;
    // The future's destructor waits for the work to end.
    std::future<void> done = std::async(std::launch::async, [&] { work(limits); });
    try {
        while (done.wait_for(BETWEEN_CHECKS) != std::future_status::ready) python.checkSignals();
    } catch (...) {
        stop = true;
        throw;
    }
    done.get();
}

}  // namespace connect4::python

NB_MODULE(_core, module) {
    using namespace connect4::python;
    // A Board that a user's program still holds at exit is no leak.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translateException);
    pthread_atfork(nullptr, nullptr, forgetEngine);
    module.attr("__version__") = CONNECT4_VERSION;
    bindBoard(module);
    bindSolver(module);
    bindGrading(module);
}
