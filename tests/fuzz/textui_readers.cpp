#include "fuzz/readers.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace {

using namespace connect4;

void checkAnswers(const std::string& bytes) {
    // `save` and `load` must stay in the sandbox, and no program may be run.
    if (plainText(bytes).find_first_of("/:~") != std::string::npos) return;
    // Nor may a socket be opened, so the menu's entries are left to their own features' checks.
    const auto withoutMenuEntries = [](Registry& registry) {
        addFeatures(registry);
        registry.menuEntries.clear();
        registry.commands.clear();
    };
    WholeInput text(bytes);
    std::istream in(&text);
    std::ostringstream out;
    const int status = runCommandLine({"--threads", "1", "--movetime", "1", "--hash", "1"},
                                      {in, out, out}, withoutMenuEntries);
    promise(status == 0, "a clean exit, not " + out.str());
    promiseSafeToShow(out.str());
    for (const auto& entry : fs::directory_iterator(".")) fs::remove_all(entry);
}

void checkSavedGame(const std::string& bytes) {
    checkRoundTrip(bytes, parseGame, textOfGame);
}

const AddReaderChecks TEXTUI_CHECKS({{"answers", checkAnswers}, {"saved-game", checkSavedGame}});

}  // namespace
