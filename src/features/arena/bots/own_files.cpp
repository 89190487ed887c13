// Works out which files are a bot's own. docs/bots.md gives the rules under "Its own files".

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "features/arena/bots/sandbox.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

namespace fs = std::filesystem;

bool isAmong(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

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

struct Neighbour {
    fs::path path;
    bool program = false;
};

/// Moves from `others` to `own` what this file uses, and what those files use in turn.
void takeUsed(const fs::path& file, std::vector<Neighbour>& others, Paths& own) {
    const std::string text = firstBytes(file, isProgram(file) ? 16 << 20 : 64 << 10);
    std::string imports;
    const bool python = file.extension() == ".py";
    for (const std::string_view line : split(python ? text : std::string_view(), "\n")) {
        if (mentions(line, "import") || mentions(line, "import_module")) (imports += line) += '\n';
    }
    Paths used;
    std::erase_if(others, [&](const Neighbour& other) {
        // The first word of a data file's name is enough, since a bot may work out the rest.
        const std::string name = other.path.filename();
        const std::string key =
            name.substr(0, name.find_first_of(other.program ? ".$" : "._-0123456789", 1));
        const bool module = python && other.path.extension() == ".py";
        return mentions(module ? imports : text, key) && used.insert(other.path).second;
    });
    for (const fs::path& path : used) {
        own.insert(path);
        if (isFile(path) && !fs::is_symlink(path)) takeUsed(path, others, own);
    }
}

void addNeighbours(const fs::path& program, const HiddenPaths& hidden, BotFiles& files) {
    const fs::path folder = program.parent_path();
    Paths rivals = hidden.bots;
    for (const fs::path& path : files.named) rivals.erase(realPath(path));
    const auto isHidden = [&](const fs::path& path) {
        const auto owns = [&](const fs::path& rival) {
            return isWithin(rival, path) ||
                   (rival.parent_path() == folder && isNamedAfter(path, rival) &&
                    (!isNamedAfter(path, program) || rival.stem() > program.stem()));
        };
        return std::ranges::any_of(rivals, owns) || hidden.results.contains(path) ||
               firstBytes(path, 9) == "connect4 ";  // a file of games or results
    };

    std::vector<Neighbour> others;
    bool alone = !isCommon(folder) && !hidden.results.contains(folder);
    std::error_code unreadable;
    for (const fs::path& path : fs::directory_iterator(folder, unreadable)) {
        const std::string name = path.filename();
        if (path == program || name.starts_with('.') || name == "__pycache__") continue;
        if (!isFile(path) && !isFolder(path)) continue;
        if (isHidden(path)) {
            alone = alone && !isProgram(path);
        } else if (isFile(path) && isNamedAfter(path, program) && !isProgram(path)) {
            files.neighbours.insert(path);
        } else if (!isPersonal(folder)) {
            others.push_back({path, isProgram(path)});
        }
    }
    if (!others.empty()) takeUsed(program, others, files.neighbours);
    if (!alone || std::ranges::any_of(others, &Neighbour::program)) return;
    for (const Neighbour& data : others) files.neighbours.insert(data.path);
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

}  // namespace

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

fs::path homeFolder() {
    const char* home = std::getenv("HOME");
    return realPath(home != nullptr && *home == '/' ? home : "/root");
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

bool isWithin(const fs::path& path, const fs::path& folder) {
    return (path / "").native().starts_with((folder / "").native());
}

fs::path realPath(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : normalPath(real);
}

fs::path normalPath(const fs::path& path) {
    return (path / "").lexically_normal().parent_path();
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

std::string firstBytes(const fs::path& file, std::size_t count) {
    std::error_code notAFile;
    const std::uintmax_t size = fs::file_size(file, notAFile);
    std::string text(notAFile ? 0 : std::min<std::uintmax_t>(size, count), '\0');
    if (!text.empty()) std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
    return text;
}

}  // namespace connect4
