#include "player/search/vector_path.hpp"

namespace connect4 {

VectorPath fastestVectorPath() {
#ifdef CONNECT4_X86_VECTORS
    // These match the compiler flags of proof_avx2.cpp and proof_avx512.cpp.
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512vpopcntdq");
    if (avx2) return avx512 ? VectorPath::AVX512 : VectorPath::AVX2;
#endif
    return VectorPath::PORTABLE;
}

std::string nameOf(VectorPath path) {
    switch (path) {
        case VectorPath::AVX512: return "avx512";
        case VectorPath::AVX2: return "avx2";
        default: return "portable";
    }
}

}  // namespace connect4
