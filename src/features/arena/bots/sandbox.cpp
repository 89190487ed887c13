#include "features/arena/bots/sandbox.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "player/support/errors.hpp"
#include "textui/text.hpp"

extern "C" char** environ;  // NOLINT: not every system's headers declare it

namespace connect4::arena {
namespace {

constexpr std::string_view SYSTEM_FOLDERS =
    "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /sys/devices/system/cpu";
/// How the names start of what is shown in /etc. The rest may hold secrets that root can read.
constexpr std::string_view SYSTEM_SETTINGS =
    "alternatives ld.so. localtime passwd group java python perl php mono R crypto-policies";
/// What is shown of a virtual environment, of conda, pyenv or nvm, or of a Java installation.
constexpr std::string_view INSTALLATION_PARTS =
    "bin lib lib64 libexec conf pyvenv.cfg shims versions version plugins pyenv.d";
constexpr std::string_view KEPT_VARIABLES =
    "LANG LC_ALL LC_CTYPE TZ PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX PYTHONPATH JAVA_HOME CLASSPATH "
    "NODE_PATH LD_LIBRARY_PATH OMP_NUM_THREADS";
/// Each costs a mount, so a folder with more is shown whole, and cannot be written in.
constexpr std::size_t MAX_SEPARATE_FILES = 100;

/// The files that a bot sees, each at its real place. The deepest rule for a path holds. All that
/// is shown is read-only, and the empty folders around it are the bot's to write in.
class FileView {
public:
    /// Follows links, so it is for paths that the user or the system chose.
    void show(const fs::path& path) {
        if (std::error_code ignored; !fs::exists(path, ignored)) return;
        const fs::path real = realPath(path);
        rules_[real] = {Rule::SHOW};
        if (real != path) link(path, real);
    }

    /// A link stays a link, and so reveals nothing that is not shown anyway.
    void showAsItIs(const fs::path& path) {
        std::error_code notALink;
        const fs::path target = fs::read_symlink(path, notALink);
        notALink ? show(path) : link(path, target);
    }

    void hide(const fs::path& path) { rules_[path] = {Rule::HIDE}; }

    /// Does nothing where the place is taken.
    void link(const fs::path& path, const fs::path& target) {
        rules_.try_emplace(path, Rule{Rule::LINK, target});
    }

    /// A link that may take the place of a hidden file, but of nothing that is shown.
    void alias(const fs::path& path, const fs::path& target) {
        const auto next = rules_.upper_bound(path);
        if (next != rules_.end() && isWithin(next->first, path)) return;
        const auto place = rules_.find(path);
        if (place != rules_.end() && place->second.kind == Rule::HIDE) rules_.erase(place);
        link(path, target);
    }

    void addArguments(std::vector<std::string>& arguments, const Paths& emptyFolders) const {
        const auto add = [&](std::initializer_list<std::string> more) {
            arguments.insert(arguments.end(), more);
        };
        std::vector<std::pair<fs::path, bool>> parents;  // and whether each is shown
        Paths covered;
        for (const auto& [path, rule] : rules_) {
            while (!parents.empty() && !isWithin(path, parents.back().first)) parents.pop_back();
            const bool visible = !parents.empty() && parents.back().second;
            parents.emplace_back(path, rule.kind != Rule::HIDE);
            // Only a change needs a mount: hiding what is visible, or showing what is not.
            if (visible != (rule.kind == Rule::HIDE)) continue;
            if (rule.kind == Rule::SHOW) {
                add({"--ro-bind-try", path, path});
            } else if (rule.kind == Rule::LINK) {
                add({"--symlink", rule.target, path});
            } else if (isFolder(path)) {
                add({"--tmpfs", path});
                covered.insert(path);
            } else if (std::error_code ignored; fs::exists(path, ignored)) {
                add({"--ro-bind", "/dev/null", path});
            }
        }
        for (const fs::path& folder : emptyFolders) add({"--dir", folder});
        for (const fs::path& folder : covered) add({"--remount-ro", folder});
    }

private:
    struct Rule {
        enum Kind : std::uint8_t { SHOW, HIDE, LINK } kind = SHOW;
        fs::path target{};
    };

    /// The order of paths puts a folder right before what it holds.
    std::map<fs::path, Rule> rules_;
};

/// Shows the program, each link on the way to it, and the installations that they are part of.
/// What a bot's own files point to must be an interpreter all the way.
void showTool(FileView& view, fs::path program, bool chosenByUser) {
    for (int links = 0; links < 10 && (chosenByUser || isInterpreter(program)); ++links) {
        view.showAsItIs(program);
        const fs::path folder = program.parent_path();
        const fs::path prefix = folder.parent_path();
        const bool installed = (folder.filename() == "bin" || folder.filename() == "shims") &&
                               !isWithin(homeFolder(), realPath(prefix)) &&
                               realPath(prefix) != homeFolder() / ".local";
        if (installed) {
            for (const std::string_view part : split(INSTALLATION_PARTS, " "))
                view.showAsItIs(prefix / part);
        }
        std::error_code notALink;
        fs::path next = fs::read_symlink(program, notALink);
        // A virtual environment that holds a copy of Python says where the original is.
        const std::string settings = firstBytes(prefix / "pyvenv.cfg", 4096);
        if (notALink && settings.starts_with("home = ")) {
            next = fs::path(settings.substr(7, settings.find('\n') - 7)) / "python3";
            chosenByUser = false;
        }
        if (next.empty()) return;
        program = (realPath(folder) / next).lexically_normal();
    }
}

void showSystem(FileView& view, const fs::path& workingFolder) {
    for (const std::string_view folder : split(SYSTEM_FOLDERS, " ")) view.show(folder);
    view.hide("/usr/src");  // where containers keep their user's work
    view.hide(homeFolder());
    for (const fs::path& path : entriesOf("/etc")) {
        const std::string name = path.filename();
        const auto starts = [&](std::string_view start) { return name.starts_with(start); };
        if (std::ranges::any_of(split(SYSTEM_SETTINGS, " "), starts) && !name.ends_with('-'))
            view.show(path);
    }
    // A script may run these though its command does not name them.
    for (const char* name : {"python3", "python", "node", "java", "connect4"}) {
        if (const fs::path program = findProgram(name); !program.empty())
            showTool(view, program, true);
    }
    for (const fs::path& path : entriesOf(homeFolder() / ".local/lib")) {
        if (path.filename().string().starts_with("python")) view.show(path);  // pip install --user
    }
    for (fs::path folder = workingFolder; folder.has_filename(); folder = folder.parent_path())
        view.showAsItIs(folder / ".python-version");
}

void showOwnFiles(FileView& view, const PlayerSpec& bot, const fs::path& workingFolder) {
    const HiddenPaths hidden = hiddenPaths();
    const BotFiles files = ownFiles(bot, hidden);
    for (const Paths& paths : {hidden.results, hidden.bots}) {
        for (const fs::path& path : paths) view.hide(path);
    }
    for (const fs::path& tool : files.tools)
        showTool(view, tool, tool == findProgram(tool.filename()));

    fs::path agentFolder = workingFolder;
    for (const fs::path& path : files.named) {
        const Paths entries = path == workingFolder ? entriesOf(path) : Paths{};
        if (entries.empty() || entries.size() > MAX_SEPARATE_FILES) view.show(path);
        for (const fs::path& entry : entries) {
            if (!hidden.results.contains(entry)) view.showAsItIs(entry);
        }
        if (bot.folder.empty()) agentFolder = realPath(path).parent_path();
        if (const std::string start = firstBytes(path, 256); start.starts_with("#!"))
            showTool(view, trimmed(start.substr(2, start.find_first_of(" \n", 3) - 2)), false);
    }
    for (const fs::path& path : files.neighbours) view.showAsItIs(path);
    for (const fs::path& path : botOptions().paths) view.show(path);
    // The command is relative to the working folder, but a bot opens weights.txt as if beside it.
    for (const fs::path& path : files.neighbours) view.alias(workingFolder / path.filename(), path);
    if (bot.kind == "kaggle") view.alias("/kaggle_simulations/agent", agentFolder);
}

}  // namespace

BotOptions& botOptions() {
    static BotOptions options;
    return options;
}

Launch confine(Launch launch) {
    const bool confined = !botOptions().noSandbox;
    const fs::path workingFolder = realPath(launch.bot.folder / ".");
    std::vector<std::string> arguments;
    if (confined) {
        FileView view;
        showSystem(view, workingFolder);
        showOwnFiles(view, launch.bot, workingFolder);
        view.show(launch.extraFile);
        // Root keeps its capabilities unless they are dropped, and could write to /proc/sys.
        arguments = {findProgram("bwrap"), "--unshare-all", "--die-with-parent", "--cap-drop",
                     "ALL"};
        view.addArguments(arguments, {workingFolder, homeFolder(), "/tmp"});
        arguments.insert(arguments.end(),
                         {"--dev", "/dev", "--proc", "/proc", "--remount-ro", "/proc"});
        launch.environment.push_back("HOME=" + homeFolder().string());
    }
    // With no sandbox to die with us, a shell waits for descriptor 3 to close, and kills the group.
    const std::string watcher = confined ? "" : "( (read _ <&3; kill -9 0) >&- 2>&- & ); ";
    arguments.insert(arguments.end(),
                     {"/bin/sh", "-c", watcher + R"(ulimit -c 0; echo; cd "$0" && exec "$@" 3<&-)",
                      workingFolder});
    launch.arguments.insert(launch.arguments.begin(), arguments.begin(), arguments.end());

    launch.environment.push_back("PATH=" + botSearchPath());
    launch.environment.emplace_back("PYTHONUNBUFFERED=1");  // a beginner's print() then works
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string variable = *entry;
        const std::string name = variable.substr(0, variable.find('='));
        const auto isSet = [&](const std::string& ours) { return ours.starts_with(name + '='); };
        if ((!confined || isAmong(name, KEPT_VARIABLES)) &&
            std::ranges::none_of(launch.environment, isSet)) {
            launch.environment.push_back(variable);
        }
    }
    return launch;
}

void refuseToRunBots(const std::string& cause) {
    if (botOptions().noSandbox) throw MachineFault("cannot start a bot: " + printable(cause, 200));
    throw MachineFault("cannot confine a bot (" + printable(cause, 200) +
                       "). That needs Linux with user namespaces, and bubblewrap: apt-get install "
                       "bubblewrap. To run bots with all your rights instead, add --no-sandbox");
}

}  // namespace connect4::arena
