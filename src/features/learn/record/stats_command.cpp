#include <memory>

#include "features/learn/record/record_page.hpp"
#include "textui/command_line.hpp"
#include "textui/json.hpp"
#include "textui/storage/files.hpp"
#include "textui/terminal/plain/progress_line.hpp"
#include "textui/terminal/plain/section_text.hpp"
#include "features/learn/record/record_phrases.hpp"

namespace connect4 {
namespace {

int statsCommand(bool reviewAll, const Options& options, const Console& console) {
    const Context context{.engineOptions = options.engineOptions(),
                          .limits = options.limits(),
                          .stateFolder = stateFolder()};
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    StoredRecord stored(context, [&](const std::string& warning) {
        progress.clear();
        console.err << "connect4: " << warning << '\n';
    });
    if (reviewAll) {
        stored.finishReviews([&](const std::string& label, const View::Work& work) {
            progress.update(label);
            work(context.limits);
        });
        progress.clear();
    }
    const PlayingRecord record = stored.record();
    const NextStep step = stored.nextStep(record);
    if (options.json) {
        console.out << json::record(record, step);
        return 0;
    }
    console.out << drawSections(sectionsOf(record));
    if (const std::string backlog = describeBacklog(record); !backlog.empty()) {
        console.out << backlog << ". To finish: connect4 stats --review\n\n";
    }
    const Menu::Item next = describeStep(step, record);
    console.out << "What next\n"
                << next.label << " (" << next.detail << ")\n  " << commandFor(step) << '\n';
    return 0;
}

}  // namespace

void addStats(const Flags& program) {
    const auto reviewAll = std::make_shared<bool>(false);
    const auto run = [reviewAll](const Options& options, const Console& console) {
        return statsCommand(*reviewAll, options, console);
    };
    const Flags stats = program.command("stats", "Show your record against the computer", run);
    stats.toggle("--review", *reviewAll, "First review every game that still needs it");
    stats.json();
    stats.search();
}

}  // namespace connect4
