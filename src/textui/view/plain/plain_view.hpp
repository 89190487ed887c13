#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "board/text/reading/line_reader.hpp"
#include "textui/view/console.hpp"
#include "textui/view/view.hpp"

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
    void runWork(const std::string& label, SearchLimits limits, const Work& work) override;

private:
    /// In free text, such as a file name, `#` begins no comment.
    /// NEWS ends the wait for a LIVE word.
    enum class Answer : std::uint8_t { WORD, FREE_TEXT, LIVE };

    /// Asks until `read` accepts the answer, and returns what it made of it.
    template <class Read>
    auto askUntilRead(const std::string& prompt, Answer kind, Read read);

    std::string readAnswer(const std::string& prompt, Answer kind);
    std::optional<TextLine> nextLine(Answer kind);
    bool comesTooEarly(const std::optional<TextLine>& line) const;
    [[noreturn]] void waitForNews(const Menu& menu);
    void showTalk(const Company& company);
    std::optional<Request> readRequest(const std::string& answer) const;
    std::string readPaste();
    int readColumn(const std::string& answer) const;
    std::string promptFor() const;
    void showHelp();
    void showEnding(const Scene& last);
    void showAnalysis();

    const Console& console_;
    LineReader reader_;
    /// What is already in the transcript is not printed again.
    Scene scene_{analysisBoard(), Notation{}};
    std::shared_ptr<const Review> listedReview_;
    bool scoreIsDue_ = false;
    /// A script's line that waits for its turn.
    std::optional<TextLine> held_;
    bool inLobby_ = false;
    std::size_t talkShown_ = 0;
};

}  // namespace connect4
