#include "textui/activity.hpp"

#include "textui/out_of_time.hpp"

namespace connect4 {

Next Activity::run() {
    std::optional<Next> next;
    std::optional<Request> request;
    while (!next) {
        request = orInterruption([&]() -> std::optional<Request> {
            if (request && std::ranges::count(commands(), request->command) > 0) {
                next = unlessOutOfTime(view, [&] { return obey(*request); });
            }
            if (next) return std::nullopt;
            show();
            return view.awaitRequest();
        });
        if (request && request->leaves()) next = *request;
    }
    return *next;
}

}  // namespace connect4
