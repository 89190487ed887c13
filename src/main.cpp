#include "textui/command_line.hpp"

// Declares a feature's one function and calls it, so that adding a feature takes one line here.
#define FEATURE(add)     \
    void add(Registry&); \
    add(registry)

namespace connect4 {

/// Each folder of src/features has a line. `connect4 --help` lists their commands in this order.
void addFeatures(Registry& registry) {
    FEATURE(addFormats);
    FEATURE(addAnalysis);
    FEATURE(addCoach);
    FEATURE(addLearn);
    FEATURE(addArena);
    FEATURE(addOnline);
}

}  // namespace connect4

int main(int argc, char** argv) {
    return connect4::runProgram({argv + 1, argv + argc}, connect4::addFeatures);
}
