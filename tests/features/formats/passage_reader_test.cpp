#include "features/formats/passage_reader.hpp"

#include <sstream>

#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

/// A pipe whose writer has sent this much, and now waits for an answer.
class OpenPipe : public std::stringbuf {
public:
    using std::stringbuf::stringbuf;

    int timesAskedForMore = 0;

private:
    std::streamsize showmanyc() override {
        ++timesAskedForMore;
        return 0;
    }
};

}  // namespace

TEST_CASE("Lettered moves that are as long as a row are handed over with no wait for more rows") {
    for (const std::string moves : {"dgdgggggddd", "fgfgfggfgfgf", "cdefghcdefgh"}) {
        CAPTURE(moves);
        OpenPipe pipe(moves + '\n');
        std::istream in(&pipe);
        PassageReader reader(in, {analysisBoard(Rules(12, 9, 6))},
                             PassageReader::Source::CONVERSATION);
        CHECK(reader.next().value().kind == Passage::Kind::MOVES);
        CHECK(pipe.timesAskedForMore < 5);
    }
}
