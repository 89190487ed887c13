#pragma once

#include <cstdint>
#include <string>

namespace connect4 {

/// The instructions that the solver uses, slowest first. All visit the same nodes.
enum class VectorPath : std::uint8_t { PORTABLE, AVX2, AVX512 };

/// The best that this processor has. It also has every path before that one.
VectorPath fastestVectorPath();

/// "portable", "avx2" or "avx512".
std::string nameOf(VectorPath path);

}  // namespace connect4
