#include "features/arena/tournament/submissions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <utility>

#include "features/arena/bots/archive.hpp"
#include "player/player_spec.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

namespace fs = std::filesystem;

constexpr auto INTERPRETERS =
    std::to_array<std::pair<std::string_view, std::string_view>>({{".py", "python3"},
                                                                  {".js", "node"},
                                                                  {".mjs", "node"},
                                                                  {".java", "java"},
                                                                  {".jar", "java -jar"},
                                                                  {".rb", "ruby"},
                                                                  {".pl", "perl"},
                                                                  {".sh", "bash"}});

/// The names of a main file, without the extension. An earlier line outranks a later one.
constexpr auto MAIN_NAMES =
    std::to_array<std::string_view>({"run", "main", "submission agent bot player"});

/// How many folders or archives may be wrapped around a program.
constexpr int MAX_WRAPPERS = 4;

bool isOneOf(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

bool isLitter(const fs::path& path) {
    const std::string name = lowerCase(path.filename().string());
    return name.starts_with("._") || name.ends_with('~') ||
           isOneOf(name,
                   ".ds_store __macosx thumbs.db desktop.ini __pycache__ .git .ipynb_checkpoints");
}

/// Sorted, and without litter.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const fs::path& entry : fs::directory_iterator(folder)) {
        if (!isLitter(entry)) entries.push_back(entry);
    }
    std::ranges::sort(entries);
    return entries;
}

// A student's link could lead to a rival's files, so these two do not follow it.
bool isRealFile(const fs::path& path) {
    return fs::is_regular_file(fs::symlink_status(path));
}

bool isRealFolder(const fs::path& path) {
    return fs::is_directory(fs::symlink_status(path));
}

/// Everything under the folder, and a folder before what it holds.
std::vector<fs::path> everythingIn(const fs::path& folder) {
    std::vector<fs::path> all;
    for (const fs::path& entry : entriesOf(folder)) {
        all.push_back(entry);
        if (isRealFolder(entry)) std::ranges::move(everythingIn(entry), std::back_inserter(all));
    }
    return all;
}

std::string startOfFile(const fs::path& file, std::size_t most = std::size_t{64} << 20) {
    std::string bytes(std::min<std::uintmax_t>(fs::file_size(file), most), '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

std::string extensionOf(const fs::path& file) {
    return lowerCase(file.extension().string());
}

std::string_view interpreterOf(const fs::path& file) {
    for (const auto& [extension, interpreter] : INTERPRETERS) {
        if (extension == extensionOf(file)) return interpreter;
    }
    return "";
}

bool isProgram(const fs::path& file) {
    if (!isRealFile(file) || isOneOf(extensionOf(file), ".so .o")) return false;
    const std::string start = startOfFile(file, 4);
    return !interpreterOf(file).empty() || start.starts_with("#!") || start == "\177ELF";
}

template <class Test>
std::vector<fs::path> filtered(std::vector<fs::path> paths, Test keep) {
    std::erase_if(paths, [&](const fs::path& path) { return !keep(path); });
    return paths;
}

fs::path mainAmong(const std::vector<fs::path>& programs) {
    for (const std::string_view names : MAIN_NAMES) {
        const std::vector<fs::path> named = filtered(programs, [&](const fs::path& file) {
            return isOneOf(lowerCase(file.stem().string()), names);
        });
        if (named.size() == 1) return named[0];
        if (!named.empty()) break;
    }
    if (programs.size() == 1) return programs[0];
    throw BadInput(fmt::format(
        "it holds several programs, such as {} and {}; the one to run must be called main or run",
        shown(programs[0].filename()), shown(programs[1].filename())));
}

fs::path findMain(fs::path folder) {
    for (int wrappers = 0; wrappers <= MAX_WRAPPERS; ++wrappers) {
        const std::vector<fs::path> entries = entriesOf(folder);
        const std::vector<fs::path> programs = filtered(entries, isProgram);
        if (!programs.empty()) return mainAmong(programs);
        for (const fs::path& file : entries) {
            if (!isOneOf(extensionOf(file), ".c .cc .cpp .rs .go .cs .kt .hs")) continue;
            throw BadInput(shown(file.filename()) +
                           " must be compiled first, and the program put beside it in a folder");
        }
        const std::vector<fs::path> inner = filtered(entries, [](const fs::path& entry) {
            return !entry.filename().string().starts_with('.') &&
                   (isRealFolder(entry) || (isRealFile(entry) && isArchive(entry)));
        });
        if (inner.size() != 1) break;
        folder = inner[0];
        if (isRealFolder(folder)) continue;
        folder += ".unpacked";
        if (!fs::create_directory(folder)) break;
        unpackArchive(inner[0], folder);
    }
    throw BadInput(
        "it holds no program: no executable, and no file that ends in " +
        listed(INTERPRETERS, [](const auto& entry) { return std::string(entry.first); }, " or "));
}

bool mentions(std::string_view text, std::string_view words) {
    return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
        return text.find(word) != std::string_view::npos;
    });
}

/// Whether it is Python that might read its standard input.
bool readsInput(const fs::path& file) {
    if (!isRealFile(file) || extensionOf(file) != ".py") return false;
    const std::string source = startOfFile(file);
    const bool namesInput = std::ranges::count(split(source, " \t\r\n()[]{},:;=+*"), "input") > 0;
    return (namesInput && mentions(source, "input(")) ||
           mentions(source, "stdin fileinput open(0 read(0");
}

}  // namespace

std::vector<fs::path> submissionsIn(const fs::path& folder) try {
    return filtered(entriesOf(folder), [](const fs::path& entry) {
        const std::string name = lowerCase(entry.filename().string());
        const bool isTheTeachers = name.starts_with("readme") || name == "index.html" ||
                                   isOneOf(extensionOf(entry), ".csv .games");
        return !name.starts_with('.') && !isTheTeachers;
    });
} catch (const fs::filesystem_error& error) {
    throw std::runtime_error("cannot read " + shown(folder) + ": " + error.code().message());
}

std::string nameOfSubmission(const fs::path& path) {
    fs::path name = fs::absolute(path / "").lexically_normal().parent_path().filename();
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) return name;
    name = name.stem();
    return extensionOf(name) == ".tar" ? name.stem() : name;
}

fs::path copySubmission(const fs::path& source, const fs::path& copy) try {
    fs::create_directories(copy);
    if (fs::is_directory(source)) {
        for (const fs::path& entry : everythingIn(source)) {
            const fs::path target = copy / entry.lexically_relative(source);
            if (isRealFolder(entry)) fs::create_directory(target);
            if (isRealFile(entry)) fs::copy_file(entry, target);
            if (fs::is_symlink(entry)) fs::copy_symlink(entry, target);
        }
    } else if (fs::is_regular_file(source) && isArchive(source)) {
        unpackArchive(source, copy);
    } else {
        fs::copy_file(source, copy / source.filename());
    }
    fs::path main = findMain(copy);
    if (fs::is_empty(main)) throw BadInput(shown(main.filename()) + " is empty");
    if (printable(commandFor(main), PlayerSpec::LONGEST_COMMAND) != commandFor(main))
        throw BadInput("the name of its main file has control codes, or is not UTF-8");
    // A download or a zip file loses this permission.
    fs::permissions(main, fs::perms::owner_exec, fs::perm_options::add);
    return main;
} catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;  // which is not the student's fault
    throw BadInput("it cannot be read: " + error.code().message());
}

std::string certainProtocol(const fs::path& main) {
    const std::string source = startOfFile(main);
    // Every other protocol has to read its standard input.
    const bool isPython = extensionOf(main) == ".py" && mentions(source, "def lambda import");
    if (isPython && std::ranges::none_of(everythingIn(main.parent_path()), readsInput))
        return "kaggle";
    std::vector<std::string> signs;
    // These are names in the code that CodinGame gives every player to start from.
    if (mentions(lowerCase(source), "opp_previous_action opppreviousaction"))
        signs.emplace_back("codingame");
    if (mentions(source, "CONNECT4_COLUMNS CONNECT4_ROWS")) signs.emplace_back("exec");
    if (mentions(source, "uciok")) signs.emplace_back("uci");
    return signs.size() == 1 ? signs[0] : "";
}

std::string commandFor(const fs::path& main) {
    const std::string file = shellWord("./" + main.filename().string());
    return std::string(trimmed(fmt::format("{} {}", interpreterOf(main), file)));
}

std::string digestOfFiles(std::string_view text, const std::vector<fs::path>& paths) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> hash(EVP_MD_CTX_new(),
                                                                  EVP_MD_CTX_free);
    if (!hash || EVP_DigestInit_ex(hash.get(), EVP_sha256(), nullptr) != 1) {
        throw std::runtime_error("OpenSSL offers no SHA-256");
    }
    // With its length first, no part can pass for the end of another.
    const auto addText = [&](const std::string& part) {
        const std::string bytes = fmt::format("{}:{}", part.size(), part);
        EVP_DigestUpdate(hash.get(), bytes.data(), bytes.size());
    };
    const auto addEntry = [&](const fs::path& entry, const fs::path& name) {
        addText(name);
        if (fs::is_symlink(entry)) addText(fs::read_symlink(entry));
        if (!isRealFile(entry)) return;
        addText(std::to_string(fs::file_size(entry)));
        std::ifstream file(entry, std::ios::binary);
        std::array<char, 65536> block{};
        while (file.read(block.data(), block.size()).gcount() > 0)
            EVP_DigestUpdate(hash.get(), block.data(), file.gcount());
    };
    addText(std::string(text));
    for (const fs::path& path : paths) {
        if (isRealFolder(path)) {
            for (const fs::path& entry : everythingIn(path))
                addEntry(entry, entry.lexically_relative(path));
        } else if (!isLitter(path)) {
            addEntry(path, path.filename());
        }
    }
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal_ex(hash.get(), digest.data(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string shellPath(const fs::path& path) {
    const std::string text = ("." / path.lexically_normal()).string();
    return shellWord(printable(text, text.size()));
}

}  // namespace connect4::arena
