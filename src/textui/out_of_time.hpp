#pragma once

#include "player/support/errors.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// What `step` returns, or else a word that it needed a proof and got none in time. Nobody is
/// judged by an estimate.
template <class Step>
auto unlessOutOfTime(View& view, Step step) -> decltype(step()) {
    try {
        return step();
    } catch (const OutOfTime& error) {
        view.say(sentence(error.what()));
        return {};
    }
}

}  // namespace connect4
