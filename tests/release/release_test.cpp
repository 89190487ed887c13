// What each release offered, as recorded from its own binary and libraries. A folder here is named
// for the release's commit, and never changes.

#include <set>

#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

namespace {

const fs::path RELEASE = DATA / "../release/2df369c";

/// Wording and effort may improve, so only the type of these members is promised.
const std::set<std::string> MAY_VARY{"error", "result", "text", "ms_per_move", "nodes_per_move"};

/// Later releases may add members.
bool stillOffers(const Json& now, const Json& then) {
    if (then.is_number_float()) {
        return now.is_number() && std::abs(now.get<double>() - then.get<double>()) < 1e-9;
    }
    if (then.is_array()) return now.is_array() && std::ranges::equal(now, then, stillOffers);
    if (!then.is_object()) return now == then;
    return std::ranges::all_of(then.items(), [&](const auto& member) {
        const auto found = now.find(member.key());
        if (found == now.end()) return false;
        // The coach may find a reason where it had none, or a better one.
        if (member.key() == "reason" && member.value().is_null()) return true;
        return MAY_VARY.contains(member.key()) ? found->type() == member.value().type()
                                               : stillOffers(*found, member.value());
    });
}

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

void replay(const std::string& command, const std::vector<std::string>& recorded) {
    const Sandbox sandbox;
    const Output output = shell("RELEASE='" + RELEASE.string() + "'; set -o pipefail; " + command);
    const std::vector<std::string> lines =
        linesOf(output.out + "[exit " + std::to_string(output.status) + "]");
    INFO(command << '\n' << output.out << output.err);
    CHECK(lines.size() == recorded.size());
    for (std::size_t i = 0; i < std::min(lines.size(), recorded.size()); ++i) {
        if (recorded[i].starts_with('{')) {
            INFO("the release printed " << recorded[i]);
            CHECK(stillOffers(Json::parse(lines[i]), Json::parse(recorded[i])));
        } else {
            CHECK(lines[i] == recorded[i]);
        }
    }
}

/// Replays the commands under one heading of the transcript.
void replayPart(const std::string& heading) {
    bool inPart = false;
    std::string command;
    std::vector<std::string> recorded;
    for (const std::string& line : linesOf(contentsOf(RELEASE / "transcript.txt"))) {
        if (line.starts_with("# ")) {
            inPart = line.starts_with("# " + heading);
        } else if (inPart && line.starts_with("$ ")) {
            command = line.substr(2);
            recorded.clear();
        } else if (inPart) {
            recorded.push_back(line);
            if (line.starts_with("[exit ")) replay(command, recorded);
        }
    }
    CHECK_FALSE(command.empty());
}

}  // namespace

TEST_CASE("Released: the moves of seeded and minimax players") {
    replayPart("The moves");
}

TEST_CASE("Released: piped menu games and their result lines") {
    replayPart("Piped menu games");
}

TEST_CASE("Released: the output and exit status of each command") {
    replayPart(GENERATE("POSITION lines", "JSON members", "The other commands", "Exit statuses"));
}

TEST_CASE("Released: a whole state folder") {
    replayPart("A whole state folder");
}

TEST_CASE("Released: a program that uses every installed header") {
    const Sandbox sandbox;
    CHECK(shell("tests=$(dirname $(command -v connect4))/tests; $tests/every_header").out ==
          contentsOf(RELEASE / "every_header.txt"));
}
