// What the parts of the extension module share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "player/search/engine.hpp"

namespace connect4::python {

namespace nb = nanobind;

void bindBoard(nb::module_& module);
void bindSolver(nb::module_& module);
void bindGrading(nb::module_& module);

/// The one engine of this process. Call this with the GIL held.
const Engine& sharedEngine();

/// The limits that Python's arguments ask for. Throws std::invalid_argument.
SearchLimits limitsOf(int threads, std::optional<double> seconds);

/// Runs one search on this thread, without the GIL. Ctrl-C ends it, and raises KeyboardInterrupt.
void runSearch(SearchLimits limits, const std::function<void(const SearchLimits&)>& search);

/// The same for work of many searches. It runs on another thread, since this one must stay free to
/// look for Ctrl-C, and it must end soon once the stop flag of its limits is set.
void runBatch(SearchLimits limits, const std::function<void(const SearchLimits&)>& work);

/// A numpy array that takes over these values.
template <class Value>
nb::object numpyArray(std::vector<Value> values, std::initializer_list<std::size_t> shape) {
    using Values = std::vector<Value>;
    auto* kept = new Values(std::move(values));
    const nb::capsule owner(kept, [](void* held) noexcept { delete static_cast<Values*>(held); });
    return nb::ndarray<nb::numpy, Value>(kept->data(), shape, owner).cast();
}

}  // namespace connect4::python
