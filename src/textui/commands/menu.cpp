// Opens a view, and hands it to TextUI. With no command, that shows the menu.

#include <memory>

#include "textui/commands/commands.hpp"
#include "textui/text_ui.hpp"
#include "textui/terminal/plain/plain_view.hpp"
#include "textui/terminal/screen/screen_view.hpp"

namespace connect4 {

int withTextUI(const Options& options, const Console& console,
               const std::function<Next(View&, const Context&)>& first) {
    Context context{.rules = options.rules(),
                    .rulesGiven = options.rulesGiven,
                    .engineOptions = options.engineOptions(),
                    .limits = options.limits(),
                    .moveTimeGiven = options.moveTime.has_value(),
                    .bots = options.bots,
                    .zeroBased = options.zeroBased,
                    .stateFolder = stateFolder(),
                    .atTerminal = console.atTerminal()};
    std::unique_ptr<View> view;
    if (console.atTerminal() && !options.plain) {
        view = openScreenView(console, !options.noAnimation);
    }
    context.fullScreen = view != nullptr;
    if (!view) view = std::make_unique<PlainView>(console);
    try {
        if (context.atTerminal) *context.preferences = Preferences::storedIn(context.stateFolder);
    } catch (const std::runtime_error& error) {
        view->say(std::string(error.what()) + ". Your choices will not be remembered.");
    }
    TextUI(*view, context).run(orInterruption([&] { return first(*view, context); }));
    return 0;
}

int menuCommand(const Options& options, const Console& console) {
    return withTextUI(options, console, [](View&, const Context&) { return Next{}; });
}

}  // namespace connect4
