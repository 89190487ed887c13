// The words for a person's record.
#pragma once

#include <string>
#include <vector>

#include "features/learn/record/playing_record.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// "with hints and undos", or nothing.
std::string describeHelp(const GameRecord& game);

/// "83%", or "~83%" if it rests on estimates.
std::string percentage(int percent, bool estimate);

/// The rating, the results, the accuracy and the ideas missed; or a welcome, before any game.
std::vector<Section> sectionsOf(const PlayingRecord& record);

/// What to do, and why.
Menu::Item describeStep(const NextStep& step, const PlayingRecord& record);

/// The command line that starts it.
std::string commandFor(const NextStep& step);

/// "12 games not yet reviewed, 3 only estimated", or nothing.
std::string describeBacklog(const PlayingRecord& record);

}  // namespace connect4
