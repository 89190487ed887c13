#include "features/arena/tournament/submissions.hpp"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <map>

#include "features/arena/bots/archive.hpp"
#include "features/arena/bots/sandbox.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

/// By a file's extension.
const std::map<std::string, std::string> INTERPRETERS{
    {".py", "python3"},    {".js", "node"}, {".mjs", "node"}, {".java", "java"},
    {".jar", "java -jar"}, {".rb", "ruby"}, {".pl", "perl"},  {".sh", "bash"}};

/// How much of a program is searched for signs of its protocol.
constexpr std::size_t LONGEST_SOURCE = std::size_t{64} << 20;
/// How many folders or archives may be wrapped around a program.
constexpr int MAX_WRAPPERS = 4;

bool isLitter(const fs::path& path) {
    const std::string name = lowerCase(path.filename().string());
    return name.starts_with("._") || name.ends_with('~') ||
           isAmong(name,
                   ".ds_store __macosx thumbs.db desktop.ini __pycache__ .git .ipynb_checkpoints");
}

/// Without litter. Unlike entriesOf(), it throws if the folder cannot be read.
Paths tidyEntriesOf(const fs::path& folder) {
    Paths entries(fs::directory_iterator(folder), {});
    std::erase_if(entries, isLitter);
    return entries;
}

// A student's link could lead to a rival's files, so these two do not follow it.
bool isRealFile(const fs::path& path) {
    return fs::is_regular_file(fs::symlink_status(path));
}

bool isRealFolder(const fs::path& path) {
    return fs::is_directory(fs::symlink_status(path));
}

/// Everything under the folder. The order of paths puts a folder before what it holds.
Paths everythingIn(const fs::path& folder) {
    Paths all = tidyEntriesOf(folder);
    for (const fs::path& entry : Paths(all)) {
        if (isRealFolder(entry)) all.merge(everythingIn(entry));
    }
    return all;
}

std::string extensionOf(const fs::path& file) {
    return lowerCase(file.extension().string());
}

bool canBeRun(const fs::path& file) {
    if (!isRealFile(file) || isAmong(extensionOf(file), ".so .o")) return false;
    const std::string start = firstBytes(file, 4);
    return INTERPRETERS.contains(extensionOf(file)) || start.starts_with("#!") ||
           start == "\177ELF";
}

fs::path mainAmong(const Paths& programs) {
    if (programs.size() == 1) return *programs.begin();
    const auto stemOf = [](const fs::path& file) { return lowerCase(file.stem().string()); };
    for (const std::string_view name : split(MAIN_NAMES, " ")) {
        const auto count = std::ranges::count(programs, name, stemOf);
        if (count == 1) return *std::ranges::find(programs, name, stemOf);
        if (count > 1) break;
    }
    throw BadInput("it holds several programs; the one to run must be called main or run");
}

fs::path findMain(fs::path folder) {
    for (int wrappers = 0; wrappers <= MAX_WRAPPERS; ++wrappers) {
        Paths programs;
        Paths inner;
        for (const fs::path& entry : tidyEntriesOf(folder)) {
            const bool holdsMore = isRealFolder(entry) || (isRealFile(entry) && isArchive(entry));
            if (holdsMore && !entry.filename().string().starts_with('.')) inner.insert(entry);
            if (canBeRun(entry)) programs.insert(entry);
        }
        if (!programs.empty()) return mainAmong(programs);
        if (inner.size() != 1) break;
        folder = *inner.begin();
        if (isRealFolder(folder)) continue;
        folder += ".unpacked";
        if (!fs::create_directory(folder)) break;
        unpackArchive(*inner.begin(), folder);
    }
    throw BadInput("it holds no program: nothing compiled, and no file that ends in " +
                   listed(INTERPRETERS, [](const auto& entry) { return entry.first; }, " or "));
}

bool hasAnyOf(std::string_view text, std::string_view words) {
    return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
        return text.find(word) != std::string_view::npos;
    });
}

/// Whether it is Python that might read its standard input.
bool readsInput(const fs::path& file) {
    if (!isRealFile(file) || extensionOf(file) != ".py") return false;
    const std::string source = firstBytes(file, LONGEST_SOURCE);
    const bool namesInput = std::ranges::count(split(source, " \t\r\n()[]{},:;=+*"), "input") > 0;
    return (namesInput && hasAnyOf(source, "input(")) ||
           hasAnyOf(source, "stdin fileinput open(0 read(0");
}

}  // namespace

Paths submissionsIn(const fs::path& folder) try {
    Paths entries = tidyEntriesOf(folder);
    std::erase_if(entries, [](const fs::path& entry) {
        const std::string name = lowerCase(entry.filename().string());
        return name.starts_with('.') || name.starts_with("readme") || name == "index.html" ||
               isAmong(extensionOf(entry), ".csv .games");
    });
    return entries;
} catch (const fs::filesystem_error& error) {
    throw std::runtime_error("cannot read " + shown(folder) + ": " + error.code().message());
}

std::string nameOfSubmission(const fs::path& path) {
    fs::path name = normalPath(fs::absolute(path)).filename();
    if (isFolder(path)) return name;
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
    const std::string source = firstBytes(main, LONGEST_SOURCE);
    // Every other protocol has to read its standard input.
    const bool isPython = extensionOf(main) == ".py" && hasAnyOf(source, "def lambda import");
    if (isPython && std::ranges::none_of(everythingIn(main.parent_path()), readsInput))
        return "kaggle";
    std::vector<std::string> signs;
    // These are names in the code that CodinGame gives every player to start from.
    if (hasAnyOf(lowerCase(source), "opp_previous_action opppreviousaction"))
        signs.emplace_back("codingame");
    if (hasAnyOf(source, "CONNECT4_COLUMNS CONNECT4_ROWS")) signs.emplace_back("exec");
    if (hasAnyOf(source, "uciok")) signs.emplace_back("uci");
    return signs.size() == 1 ? signs[0] : "";
}

std::string commandFor(const fs::path& main) {
    const std::string file = shellWord("./" + main.filename().string());
    const auto interpreter = INTERPRETERS.find(extensionOf(main));
    return interpreter == INTERPRETERS.end() ? file : interpreter->second + ' ' + file;
}

std::string digestOfFiles(const std::string& text, const Paths& paths) {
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
    addText(text);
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
