#pragma once

#include <memory>
#include <optional>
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
    void runWork(const std::string& label, SearchLimits limits, const Work& work) override;

private:
    using Answer = Prompter::Answer;

    /// Asks until `read` accepts the answer, and returns what it made of it.
    template <class Read>
    auto askUntilRead(const std::string& prompt, Answer kind, Read read);

    bool comesTooEarly(const std::optional<TextLine>& line) const;
    [[noreturn]] void waitForNews(const Menu& menu);
    void showTalk(const Company& company);
    std::optional<Request> readRequest(const std::string& answer) const;
    int readColumn(const std::string& answer) const;
    std::string promptFor() const;
    void showHelp();
    void showEnding(const Scene& last);
    void showAnalysis();

    const Console& console_;
    Prompter prompter_;
    std::thread::id viewsThread_ = std::this_thread::get_id();
    /// What is already in the transcript is not printed again.
    Scene scene_{analysisBoard(), Notation{}};
    std::shared_ptr<const Review> listedReview_;
    bool scoreIsDue_ = false;
    bool inLobby_ = false;
    std::size_t talkShown_ = 0;
};

}  // namespace connect4
