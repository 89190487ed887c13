#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace SQLite {
class Database;
}

namespace connect4 {

/// A person's settings, progress and record: one SQLite file in the state folder, in which each
/// feature has its own tables. Only one thread may use it.
///
/// Trouble with the file never stops the program. Changes that cannot be written are reported,
/// kept in memory, and tried again with the next change and at the end.
class Database {
public:
    /// std::monostate is NULL.
    using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

    struct Statement {
        std::string sql;
        /// One for each `?`.
        std::vector<Value> values{};
    };
    using Statements = std::vector<Statement>;

    struct Row {
        std::vector<Value> values;

        bool isNull(std::size_t i) const { return values.at(i).index() == 0; }
        int number(std::size_t i) const { return static_cast<int>(std::get<1>(values.at(i))); }
        const std::string& text(std::size_t i) const { return std::get<3>(values.at(i)); }
    };

    /// The file is opened when it is first needed.
    explicit Database(std::filesystem::path folder);
    ~Database();

    /// Receives each warning, as a sentence.
    std::function<void(const std::string&)> warn = [](const std::string& /*warning*/) {};

    /// Runs the statements that `make` returns, unless a step of this name has ever been run on
    /// this file. Use it to create tables, and to import a file of an earlier release. If `make`
    /// throws std::runtime_error, that is reported, and the next run of the program tries again.
    void once(const std::string& step, const std::function<Statements()>& make);

    /// Runs all the statements or none. Another copy of the program may write at any time, so a
    /// statement should say how a value changes (`SET n = n + 1`), and not what it now is.
    void write(Statements statements) { add({"", std::move(statements)}); }

    std::vector<Row> query(const std::string& sql, const std::vector<Value>& values = {});

private:
    struct Change {
        /// Empty unless it comes from once().
        std::string step;
        Statements statements;
    };

    SQLite::Database& file();
    SQLite::Database& withAllChanges();
    void add(Change change);
    void flush(int wait);
    /// Reports a failure of the work instead of throwing it.
    void attempt(const std::function<void()>& work);
    void report(const std::runtime_error& error);

    std::filesystem::path folder_;
    std::unique_ptr<SQLite::Database> file_;
    /// What could be read of the file, with the unwritten changes. It is made only after a failure.
    std::unique_ptr<SQLite::Database> memory_;
    std::vector<Change> unwritten_;
    std::set<std::string> stepsSeen_;
    std::optional<std::chrono::steady_clock::time_point> lastWarning_;
};

}  // namespace connect4
