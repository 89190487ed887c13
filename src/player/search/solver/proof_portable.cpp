// The proof search for any processor and any board.

#include "player/search/solver/proof_search.hpp"

namespace connect4::search {

template int prove<PortableLanes<Bits64>>(Prover<StandardGeometry>&, const Position<Bits64>&, int);
template int prove<PortableLanes<Bits64>>(Prover<NarrowGeometry>&, const Position<Bits64>&, int);
template int prove<PortableLanes<Bits128>>(Prover<WideGeometry>&, const Position<Bits128>&, int);

}  // namespace connect4::search
