// The proof search with eight moves to a register.

#define CONNECT4_PATH avx512
#define CONNECT4_INSTRUCTIONS "avx2,bmi,bmi2,popcnt,avx512f,avx512dq,avx512vl,avx512vpopcntdq"

#include <immintrin.h>

#include "player/search/solver/proof_search.hpp"

namespace connect4::search {

CONNECT4_BEGIN_PATH_CODE

struct Avx512Lanes {
    using Word = Bits64 __attribute__((vector_size(64)));
    using Number = std::int64_t __attribute__((vector_size(64)));
    static constexpr int WIDTH = 8;

    static Number count(Word bits) { return Number(_mm512_popcnt_epi64(__m512i(bits))); }

    static Number times(Number small, int factor) {
        constexpr __mmask8 EVERY_LANE = 0xFF;
        return Number(
            _mm512_maskz_mul_epi32(EVERY_LANE, __m512i(small), _mm512_set1_epi32(factor)));
    }

    static unsigned nonZero(Word bits) {
        return _mm512_test_epi64_mask(__m512i(bits), __m512i(bits));
    }

    static unsigned atLeast(Number numbers, int least) {
        return _mm512_cmpge_epi64_mask(__m512i(numbers), _mm512_set1_epi64(least));
    }
};

CONNECT4_END_PATH_CODE

template int prove<Avx512Lanes>(Prover<StandardGeometry>&, const Position<Bits64>&, int);
template int prove<Avx512Lanes>(Prover<NarrowGeometry>&, const Position<Bits64>&, int);

}  // namespace connect4::search
