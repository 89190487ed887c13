#include "textui/storage/database.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <sqlite3.h>

#include <utility>

#include "textui/storage/files.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr int FORMAT_VERSION = 1;
constexpr const char* FILE_NAME = "connect4.sqlite";

/// How long to wait for another copy of the program to finish writing, in milliseconds.
constexpr int USUAL_WAIT = 1000;
constexpr int WAIT_AFTER_A_FAILURE = 20;
constexpr int WAIT_AT_THE_END = 3000;

/// One action may make several changes, and a single warning is enough for them all.
constexpr std::chrono::seconds TIME_BETWEEN_WARNINGS{2};

Database::Value valueOf(const SQLite::Column& column) {
    if (column.isNull()) return {};
    if (column.isInteger()) return std::int64_t{column.getInt64()};
    if (column.isFloat()) return column.getDouble();
    return column.getString();
}

std::vector<Database::Row> execute(SQLite::Database& sqlite, const Database::Statement& request) {
    SQLite::Statement statement(sqlite, request.sql);
    int index = 0;
    for (const Database::Value& value : request.values) {
        ++index;
        if (const auto* whole = std::get_if<std::int64_t>(&value)) statement.bind(index, *whole);
        if (const auto* real = std::get_if<double>(&value)) statement.bind(index, *real);
        if (const auto* text = std::get_if<std::string>(&value)) statement.bind(index, *text);
    }
    std::vector<Database::Row> rows;
    while (statement.executeStep()) {
        std::vector<Database::Value>& values = rows.emplace_back().values;
        for (int i = 0; i < statement.getColumnCount(); ++i) {
            values.push_back(valueOf(statement.getColumn(i)));
        }
    }
    return rows;
}

bool hasRun(SQLite::Database& sqlite, const std::string& step) {
    return sqlite.tableExists("steps") &&
           !execute(sqlite, {"SELECT 1 FROM steps WHERE name = ?", {step}}).empty();
}

/// A step's name is stored in the same transaction as its work, so a kill leaves both or neither.
void applyTo(SQLite::Database& sqlite, const std::string& step,
             const Database::Statements& statements) {
    SQLite::Transaction transaction(sqlite, SQLite::TransactionBehavior::IMMEDIATE);
    if (!step.empty()) {
        if (hasRun(sqlite, step)) return;
        sqlite.exec(fmt::format("PRAGMA user_version = {}", FORMAT_VERSION));
        sqlite.exec("CREATE TABLE IF NOT EXISTS steps (name TEXT PRIMARY KEY)");
        execute(sqlite, {"INSERT INTO steps VALUES (?)", {step}});
    }
    for (const Database::Statement& statement : statements) execute(sqlite, statement);
    transaction.commit();
}

/// Whether the fault lies in the change itself, so that trying again cannot help.
bool isRefusal(const std::runtime_error& error) {
    const auto* sqlite = dynamic_cast<const SQLite::Exception*>(&error);
    return sqlite != nullptr && sqlite->getErrorCode() == SQLITE_CONSTRAINT;
}

}  // namespace

Database::Database(std::filesystem::path folder) : folder_(std::move(folder)) {}

Database::~Database() {
    lastWarning_.reset();
    flush(WAIT_AT_THE_END);
}

SQLite::Database& Database::file() {
    if (file_) return *file_;
    createFolder(folder_);
    const std::filesystem::path path = folder_ / FILE_NAME;
    // SQLite would make a new file that other users can read.
    FileHandle(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)).isOpen();
    auto opened = std::make_unique<SQLite::Database>(
        path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
        unwritten_.size() > 1 ? WAIT_AFTER_A_FAILURE : USUAL_WAIT);
    if (opened->execAndGet("PRAGMA user_version").getInt() > FORMAT_VERSION) {
        throw std::runtime_error("it is from a newer version of connect4");
    }
    file_ = std::move(opened);
    return *file_;
}

/// The file or, while there are changes that it lacks, a copy in memory that has them.
SQLite::Database& Database::withAllChanges() {
    if (unwritten_.empty()) return file();
    if (memory_) return *memory_;
    memory_ = std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
    attempt([&] { SQLite::Backup(*memory_, file()).executeStep(); });
    for (const Change& change : unwritten_) {
        attempt([&] { applyTo(*memory_, change.step, change.statements); });
    }
    return *memory_;
}

void Database::attempt(const std::function<void()>& work) try {
    work();
} catch (const std::runtime_error& error) {
    report(error);
}

void Database::report(const std::runtime_error& error) {
    const auto now = std::chrono::steady_clock::now();
    if (lastWarning_ && now < *lastWarning_ + TIME_BETWEEN_WARNINGS) return;
    lastWarning_ = now;
    warn(fmt::format("Warning: your settings and progress are not being saved in {}: {}.",
                     shown(folder_ / FILE_NAME), printable(error.what(), 300)));
}

void Database::flush(int wait) {
    while (!unwritten_.empty()) {
        try {
            file().setBusyTimeout(wait);
            applyTo(file(), unwritten_.front().step, unwritten_.front().statements);
        } catch (const std::runtime_error& error) {
            report(error);
            if (!isRefusal(error)) return;
        }
        unwritten_.erase(unwritten_.begin());
    }
}

void Database::add(Change change) {
    memory_.reset();
    unwritten_.push_back(std::move(change));
    flush(unwritten_.size() > 1 ? WAIT_AFTER_A_FAILURE : USUAL_WAIT);
}

void Database::once(const std::string& step, const std::function<Statements()>& make) try {
    bool isDone = !stepsSeen_.insert(step).second;
    if (!isDone) attempt([&] { isDone = hasRun(withAllChanges(), step); });
    if (!isDone) add({step, make()});
} catch (const std::runtime_error& error) {
    warn(fmt::format("Warning: {}. It has not been imported.", error.what()));
}

std::vector<Database::Row> Database::query(const std::string& sql,
                                           const std::vector<Value>& values) {
    std::vector<Row> rows;
    attempt([&] { rows = execute(withAllChanges(), {sql, values}); });
    return rows;
}

}  // namespace connect4
