#pragma once

#include <optional>
#include <string>
#include <thread>

#include "textui/terminal/plain/prompter.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// One line after another, for pipes and screen readers.
class PlainView final : public View {
public:
    explicit PlainView(const Console& console) : console_(console), prompter_(console) {}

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
    /// Asks until `read` accepts the line, and returns what it made of it.
    template <class Read>
    auto askUntilRead(const std::string& prompt, Prompter::Wait wait, Read read);

    void showPanel(const Panel& last, bool newBoard);
    void showAnalysis();
    void showHelp();
    std::string promptFor() const;
    std::optional<Request> readRequest(const std::string& line) const;
    std::optional<Request> readAction(const std::string& line) const;

    const Console& console_;
    Prompter prompter_;
    std::thread::id viewThread_ = std::this_thread::get_id();
    /// What is already in the transcript is not printed again.
    Scene scene_{analysisBoard(), Notation{}};
    std::size_t messagesShown_ = 0;
    /// Whether nothing has been printed since the person last asked for something.
    bool unanswered_ = false;
};

}  // namespace connect4
