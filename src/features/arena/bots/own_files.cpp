// Works out which files are a bot's own. docs/bots.md gives the rules under "Its own files".

#include <unistd.h>

#include <mutex>

#include "features/arena/bots/sandbox.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

std::mutex hiddenMutex;

/// Source code, an executable, an archive, or a folder that holds one: what could be a rival.
bool isProgram(const fs::path& path) {
    if (isFolder(path)) {
        std::error_code unreadable;
        fs::recursive_directory_iterator entry(path, unreadable);
        for (int seen = 0; entry != end(entry); entry.increment(unreadable)) {
            if (++seen > 200 || (isFile(*entry) && isProgram(*entry))) return true;
        }
        return false;
    }
    const std::string start = firstBytes(path, 4);
    return start == "\177ELF" || start.starts_with("#!") ||
           isAmong(lowerCase(path.extension().string()),
                   ".py .pyc .ipynb .js .mjs .cjs .ts .java .class .jar .kt .c .cc .cpp .h .hpp "
                   ".cs .rs .go .rb .pl .php .lua .jl .r .hs .sh .zip .tar .gz .tgz .bz2 .xz .7z");
}

/// The words of a shell command, without their quotes.
std::vector<std::string> shellWords(std::string_view command) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char c = command[i];
        if (c == '\\' && quote == 0 && i + 1 < command.size()) {
            words.back() += command[++i];
        } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
            quote = quote == 0 ? c : '\0';
        } else if (quote != 0 || std::string_view(" \t;&|<>()").find(c) == std::string::npos) {
            words.back() += c;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    // A path may also be a part of a word, as in --model=FILE or in Java's class path.
    for (const std::string& word : std::vector(words)) {
        if (word.find_first_of("=:") == std::string::npos) continue;
        for (const std::string_view part : split(word, "=:")) words.emplace_back(part);
    }
    return words;
}

/// What a word of a command names in this folder, if anything.
std::optional<fs::path> pathNamedBy(std::string word, const fs::path& folder, bool isModule) {
    for (const std::string_view home : {"~/", "$HOME/", "${HOME}/"}) {
        if (word.starts_with(home)) word = homeFolder() / word.substr(home.size());
    }
    if (word.ends_with("/*")) word.pop_back();
    std::string module = word;
    std::ranges::replace(module, '.', '/');
    for (const std::string& name : {word, module + (isModule ? ".py" : ".class")}) {
        fs::path path = normalPath(folder / name);
        if (!word.empty() && (isFile(path) || isFolder(path))) return path;
    }
    return std::nullopt;
}

/// A home folder, or one above it.
bool isPersonal(const fs::path& folder) {
    return isWithin(homeFolder(), folder) || folder == "/root" || folder.parent_path() == "/home";
}

/// Where unrelated files gather.
bool isCommon(const fs::path& folder) {
    std::error_code ignored;
    return (fs::status(folder, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none ||
           isAmong(folder.filename().string(), "Desktop Documents Downloads");
}

/// Whether the path lies under a project's folder, and not among its dot-files.
bool isProjectFile(const fs::path& folder, const fs::path& path) {
    return isWithin(path, folder) && !isPersonal(realPath(folder)) &&
           path.native().find("/.", folder.native().size()) == std::string::npos;
}

/// As ann.npz and ann_weights.txt are after ann.py.
bool isNamedAfter(const fs::path& file, const fs::path& program) {
    const std::string name = file.filename();
    const std::string stem = program.stem();
    return name.starts_with(stem) && name.find_first_of("._-", stem.size()) == stem.size();
}

/// Whether the text holds the name with no letter on either side.
bool mentions(std::string_view text, std::string_view name) {
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        const std::size_t after = at + name.size();
        const bool startsWord = at == 0 || !isLetter(text[at - 1]);
        if (startsWord && (after == text.size() || !isLetter(text[after]))) return true;
    }
    return false;
}

/// Moves from `others` to `own` what this file mentions, and what those files mention in turn.
void takeUsed(const fs::path& file, Paths& others, Paths& own) {
    const std::string text = firstBytes(file, isProgram(file) ? 16 << 20 : 64 << 10);
    for (const fs::path& path : Paths(others)) {
        // The first word of a name is enough, since a bot may work out the rest.
        const std::string name = path.filename();
        if (!mentions(text, name.substr(0, name.find_first_of("$._-0123456789", 1)))) continue;
        own.insert(path);
        if (others.erase(path) > 0 && isFile(path) && !fs::is_symlink(path))
            takeUsed(path, others, own);
    }
}

/// The seated bots, and each program beside this one that could be a classmate's. What a bot
/// imports is no evidence, so the others count as its modules only if it is its folder's main file.
Paths rivalsOf(const fs::path& program, const HiddenPaths& hidden, const BotFiles& files) {
    const fs::path folder = program.parent_path();
    Paths rivals = hidden.bots;
    for (const fs::path& path : files.named) rivals.erase(realPath(path));
    const bool isShared =
        isCommon(folder) || std::ranges::count(rivals, folder, &fs::path::parent_path) > 0;
    const std::string stem = program.stem();
    if (!isShared && (isAmong(lowerCase(stem), MAIN_NAMES) || stem == folder.filename()))
        return rivals;
    for (const fs::path& path : entriesOf(folder)) {
        // Ann$1.class is a part of Ann.class.
        const bool isPart = path.stem() == stem || path.stem().string().starts_with(stem + '$');
        if (!isPart && !files.named.contains(path) && isProgram(path)) rivals.insert(path);
    }
    return rivals;
}

void addNeighbours(const fs::path& program, const HiddenPaths& hidden, BotFiles& files) {
    const fs::path folder = program.parent_path();
    const Paths rivals = rivalsOf(program, hidden, files);
    const auto isHidden = [&](const fs::path& path) {
        const auto owns = [&](const fs::path& rival) {
            return isWithin(rival, path) ||
                   (rival.parent_path() == folder && isNamedAfter(path, rival) &&
                    (!isNamedAfter(path, program) || rival.stem() > program.stem()));
        };
        return std::ranges::any_of(rivals, owns) || hidden.results.contains(path) ||
               firstBytes(path, 9) == "connect4 ";  // a file of games or results
    };

    Paths others;
    bool alone = !isCommon(folder) && !hidden.results.contains(folder);
    for (const fs::path& path : entriesOf(folder)) {
        const std::string name = path.filename();
        if (path == program || name.starts_with('.') || name == "__pycache__") continue;
        alone = alone && !isProgram(path);
        if ((!isFile(path) && !isFolder(path)) || isHidden(path)) continue;
        if (isFile(path) && isNamedAfter(path, program) && !isProgram(path)) {
            files.neighbours.insert(path);
        } else if (!isPersonal(folder)) {
            others.insert(path);
        }
    }
    alone ? files.neighbours.merge(others) : takeUsed(program, others, files.neighbours);
}

/// Adds what one word of a command names. `folders` holds the working folder, and gains those of
/// the programs that the command runs. A mere argument counts only if it lies in one of them.
void addNamed(const std::string& word, const std::string& before, std::vector<fs::path>& folders,
              BotFiles& files) {
    for (const fs::path& folder : std::vector(folders)) {
        const std::optional<fs::path> path = pathNamedBy(word, folder, before == "-m");
        if (!path) continue;
        const auto holdsIt = [&](const fs::path& place) { return isProjectFile(place, *path); };
        if (isInterpreter(*path)) {
            files.tools.insert(*path);
        } else if (isAmong(before, "kaggle: cd -cp -classpath") ||
                   (isFile(*path) && (isProgram(*path) || isInterpreter(findProgram(before))))) {
            files.named.insert(*path);
            const fs::path place = isFolder(*path) ? *path : path->parent_path();
            if (std::ranges::count(folders, place) == 0) folders.push_back(place);
        } else if (std::ranges::any_of(folders, holdsIt)) {
            files.named.insert(*path);
        }
    }
}

/// Without the neighbours, which depend on who else is seated.
BotFiles namedFiles(const PlayerSpec& bot) {
    BotFiles files;
    std::vector<fs::path> folders{bot.folder.empty() ? fs::current_path() : bot.folder};
    if (bot.kind == "kaggle") {
        addNamed(bot.command, "kaggle:", folders, files);
    } else {
        std::string before;
        for (const std::string& word : shellWords(bot.command)) {
            const fs::path tool = findProgram(word);
            if (!tool.empty()) files.tools.insert(tool);
            if (tool.empty() || !before.empty()) addNamed(word, before, folders, files);
            before = word;
        }
    }
    if (!bot.folder.empty()) return {files.tools, {realPath(bot.folder)}, {}};

    // A folder that only leads to the bot is not the bot's own.
    const Paths all = files.named;
    std::erase_if(files.named, [&](const fs::path& path) {
        const auto inside = [&](const fs::path& file) {
            return file.parent_path() == path && file.extension() != ".class" && isFile(file);
        };
        return isFolder(path) &&
               (isPersonal(realPath(path)) || isCommon(path) ||
                isWithin(folders[0], realPath(path)) || std::ranges::any_of(all, inside));
    });
    return files;
}

}  // namespace

void hideFromBots(const fs::path& path) {
    const std::scoped_lock lock(hiddenMutex);
    botOptions().hidden.results.insert(realPath(path));
}

void hideFromRivals(const PlayerSpec& player) {
    if (!player.isOutside()) return;
    const Paths named = namedFiles(player).named;
    const std::scoped_lock lock(hiddenMutex);
    for (const fs::path& path : named) botOptions().hidden.bots.insert(realPath(path));
}

HiddenPaths hiddenPaths() {
    const std::scoped_lock lock(hiddenMutex);
    return botOptions().hidden;
}

BotFiles ownFiles(const PlayerSpec& bot, const HiddenPaths& hidden) {
    BotFiles files = namedFiles(bot);
    std::erase_if(files.named, [&](const fs::path& path) {
        return hidden.results.contains(realPath(path)) && !isProgram(path);
    });
    for (const fs::path& path : files.named) {
        if (isFile(path) && isProgram(path)) addNeighbours(realPath(path), hidden, files);
    }
    return files;
}

Paths filesOfBot(const PlayerSpec& player) {
    if (!player.isOutside()) return {};
    HiddenPaths hidden = hiddenPaths();
    // Logs and gradebooks come and go in the current folder, so there only what it uses counts.
    hidden.results.insert(realPath("."));
    BotFiles files = ownFiles(player, hidden);
    for (const fs::path& path : files.named) files.neighbours.insert(realPath(path));
    return files.neighbours;
}

std::string botSearchPath() {
    const char* path = std::getenv("PATH");
    return std::string(path != nullptr ? path : "/usr/bin:/bin") + ":/usr/games";
}

fs::path findProgram(const std::string& name) {
    if (name.find('/') != std::string::npos) return {};
    const std::string searchPath = botSearchPath();
    for (const std::string_view folder : split(searchPath, ":")) {
        const fs::path path = fs::path(folder) / name;
        if (isFile(path) && access(path.c_str(), X_OK) == 0)
            return fs::absolute(path).lexically_normal();
    }
    return {};
}

bool isInterpreter(const fs::path& program) {
    const std::string name = program.filename();
    return isFile(program) && isAmong(program.parent_path().filename().string(), "bin shims") &&
           isAmong(trimmed(name, "0123456789."),
                   "python pypy node java ruby perl php lua julia Rscript deno bun sh bash env");
}

}  // namespace connect4::arena
