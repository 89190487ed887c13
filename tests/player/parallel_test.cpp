#include "player/support/parallel.hpp"

#include <sched.h>

#include "support/catch.hpp"

#ifdef __linux__
TEST_CASE("The default number of threads follows the CPU affinity") {
    int cores = 0;
    {
        const connect4::JoiningThread pinned([&] {
            cpu_set_t one{};
            CPU_SET(sched_getcpu(), &one);
            if (sched_setaffinity(0, sizeof one, &one) == 0) cores = connect4::allCores();
        });
    }
    CHECK(cores == 1);
}
#endif
