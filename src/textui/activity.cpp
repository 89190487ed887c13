#include "textui/activity.hpp"

#include <algorithm>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {

void Bindings::add(const Action& action, Handler handler) {
    const auto found = std::ranges::find(actions_, action);
    (found == actions_.end() ? actions_.emplace_back() : *found) = action;
    handlers_[action.word] = std::move(handler);
}

void Bindings::add(const Action& action, const std::function<void()>& handler) {
    add(action, [handler](const Request& /*request*/) { handler(); });
}

Bindings::Handler Bindings::handlerOf(const Action& action) const {
    return handlers_.contains(action.word) ? handlers_.at(action.word) : Handler{};
}

Bindings Activity::currentBindings() {
    Bindings bindings;
    addActions(bindings);
    for (const Action& wayOut : {actions::CLOSE, actions::QUIT}) {
        if (!bindings.handlerOf(wayOut)) bindings.add(wayOut, [this, wayOut] { finish(wayOut); });
    }
    return bindings;
}

void Activity::show() {
    Scene shown = scene();
    shown.controls.actions = currentBindings().actions();
    view.show(shown);
}

void Activity::follow(Next next) {
    if (!next.goesBack()) finish(std::move(next));
}

Next Activity::run() {
    next_.reset();
    std::optional<Request> request;
    while (!next_) {
        try {
            if (request) {
                const Bindings::Handler handler = currentBindings().handlerOf(request->action);
                if (handler) handler(*request);
            }
            if (next_) break;
            request.reset();
            show();
            request = view.awaitRequest();
        } catch (const OutOfTime& error) {
            view.say(sentence(error.what()));
            if (!std::exchange(request, std::nullopt))
                finish(actions::CLOSE);  // it cannot be shown
        } catch (const Interrupted& interrupted) {
            // Esc in a question or during a search cancels only that.
            const bool cancels = request && interrupted.request.action == actions::CLOSE;
            request = cancels ? std::nullopt : std::optional(interrupted.request);
        }
        if (request && request->leaves()) finish(*request);
    }
    return *next_;
}

}  // namespace connect4
