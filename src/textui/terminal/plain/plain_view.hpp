#pragma once

#include <optional>
#include <string>
#include <thread>

#include "textui/storage/line_reader.hpp"
#include "textui/terminal/console.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// One line after another, for pipes and screen readers.
class PlainView final : public View {
public:
    explicit PlainView(const Console& console) : console_(console), reader_(console.in) {}

    void show(const Scene& scene) override;
    void say(const std::string& text) override;
    void record(const std::string& text) override { say(text); }
    Request awaitRequest() override;
    void refuseColumn(const Board& board, int column) override;
    int choose(const Menu& menu) override;
    std::string ask(const Question& question) override;
    bool confirm(const std::string& prompt, bool fallback) override;
    void runWork(const std::string& label, SearchLimits limits, const Work& work) override;

private:
    struct Wait {
        /// Whether the background task may end the wait with its news, and hold back a piped line.
        bool takesNews = false;
        /// Whether a line such as "#1.c4" is an answer. "# one" is always a comment.
        bool freeText = false;
    };

    /// Asks until `read` accepts the line, and returns what it made of it.
    template <class Read>
    auto askUntilRead(const std::string& prompt, Wait wait, Read read);
    std::string readLine(const std::string& prompt, Wait wait);
    std::optional<TextLine> nextLine(Wait wait);
    bool isTooEarly() const;
    std::string readPaste();

    void showPanel(const Panel& last, bool newBoard);
    void showAnalysis();
    void showHelp();
    std::string promptFor() const;
    std::optional<Request> readRequest(const std::string& line) const;
    std::optional<Request> readAction(const std::string& line) const;

    const Console& console_;
    LineReader reader_;
    /// A piped line that came before its turn.
    std::optional<TextLine> held_;
    std::thread::id viewThread_ = std::this_thread::get_id();
    /// What is already in the transcript is not printed again.
    Scene scene_{analysisBoard(), Notation{}};
    std::size_t messagesShown_ = 0;
    /// Whether nothing has been printed since the person last asked for something.
    bool unanswered_ = false;
};

}  // namespace connect4
