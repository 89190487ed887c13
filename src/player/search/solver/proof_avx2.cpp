// The proof search with four moves to a register.

#define CONNECT4_PATH avx2
#define CONNECT4_INSTRUCTIONS "avx2,bmi,bmi2,popcnt"

#include <immintrin.h>

#include "player/search/solver/proof_search.hpp"

namespace connect4::search {

CONNECT4_BEGIN_PATH_CODE

struct Avx2Lanes {
    using Word = Bits64 __attribute__((vector_size(32)));
    using Number = std::int64_t __attribute__((vector_size(32)));
    static constexpr int WIDTH = 4;

    /// AVX2 cannot count bits. Look each half byte up in a table, then add the bytes of a lane.
    static Number count(Word bits) {
        const __m256i bitsInNibble = _mm256_broadcastsi128_si256(
            _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        constexpr Bits64 LOW_NIBBLES = 0x0F0F0F0F0F0F0F0F;
        const __m256i low = _mm256_shuffle_epi8(bitsInNibble, __m256i(bits & LOW_NIBBLES));
        const __m256i high = _mm256_shuffle_epi8(bitsInNibble, __m256i((bits >> 4) & LOW_NIBBLES));
        return Number(_mm256_sad_epu8(low + high, __m256i{}));
    }

    static Number times(Number small, int factor) {
        return Number(_mm256_mul_epi32(__m256i(small), _mm256_set1_epi32(factor)));
    }

    static unsigned nonZero(Word bits) { return _mm256_movemask_pd(__m256d(bits == 0)) ^ 0b1111; }

    static unsigned atLeast(Number numbers, int least) {
        return _mm256_movemask_pd(__m256d(numbers > least - 1));
    }
};

CONNECT4_END_PATH_CODE

/// Wide boards go one move at a time, but still gain from the newer scalar instructions.
struct Avx2WideLanes : PortableLanes<Bits128> {};

template int prove<Avx2WideLanes>(Prover<WideGeometry>&, const Position<Bits128>&, int);
template int prove<Avx2Lanes>(Prover<StandardGeometry>&, const Position<Bits64>&, int);
template int prove<Avx2Lanes>(Prover<NarrowGeometry>&, const Position<Bits64>&, int);

}  // namespace connect4::search
