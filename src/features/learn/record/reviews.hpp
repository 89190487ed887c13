// Reviews the games of the record, and stores a summary of each.
#pragma once

#include <functional>
#include <string>

#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4::learn {

/// Runs slow work under a label, as View::runWork() does.
using WorkRunner = std::function<void(const std::string& label, const View::Work& work)>;

WorkRunner runnerOf(View& view, const Context& context);

/// Reviews the latest games that have no summary, for no longer than a page may take to open.
void reviewBriefly(const Context& context, const WorkRunner& run);

/// Reviews every game that has no summary or a hurried one, each within the move time. What is done
/// is kept if it is stopped.
void finishReviews(const Context& context, const WorkRunner& run);

}  // namespace connect4::learn
