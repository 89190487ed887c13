#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "features/online/connection.hpp"
#include "features/online/meeting.hpp"
#include "fuzz/readers.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace {

using namespace connect4;
using namespace connect4::online;

void checkMeetingsGame(const Meeting& meeting) {
    promiseSafeToShow(meeting.name + meeting.friendName + meeting.invitation.where.host +
                      meeting.invitation.code);
    if (!meeting.hasMet()) return;
    const GameRecord game = meeting.record();
    const GameRecord read = parseGame(contentLinesOf(textOfGame(game)));
    promise(read.result() == game.result() && read.hasFriend() && read.onlyPerson(),
            "a game between two people");
    EventLog log{Words{textOf(meeting.log.terms)}.terms()};
    for (const Event& event : meeting.log.events) log.add(Words{textOf(event)}.event());
    promise(log.events == meeting.log.events, "a log that reads back");
}

void checkPeer(Peer& peer, Time now) {
    for (const std::string& message : std::exchange(peer.messages, {})) promiseSafeToShow(message);
    promiseSafeToShow(std::exchange(peer.output, ""));
    promise(peer.offers.size() <= 4 && peer.meeting.proposals.size() <= 6, "bounded memory");
    checkMeetingsGame(peer.meeting);

    // A person who agrees to everything leads the game further.
    if (!peer.offers.empty()) peer.propose(Event(peer.offers.front()), now);
    const std::vector<int> columns = peer.meeting.log.game.board().legalColumns();
    if (!columns.empty()) peer.propose({Event::Kind::MOVE, peer.meeting.role, columns[0]}, now);
}

/// The bytes come from a friend: from a guest if they begin as one does, and else from a host.
void checkFriend(const std::string& bytes) {
    const Terms terms{7, Rules(5, 4, 3), Side::RED, {Millis(9000), Millis(100)}};
    Peer peer(bytes.starts_with("hello") ? Meeting{HOST, "Me", "", EventLog{terms}}
                                         : Meeting{GUEST, "Me"});
    Time now{std::chrono::hours(1)};
    peer.open(now);
    for (const std::string_view line : split(bytes, "\n")) {
        now += Millis(10 * line.size());
        try {
            peer.receive(line, now);
        } catch (const std::runtime_error& refusal) {
            promiseSafeToShow(refusal.what());
            peer.open(now);
        }
        peer.tick(now);
        checkPeer(peer, now);
    }
}

void checkOldMeeting(const std::string& bytes) {
    Meeting meeting;
    try {
        meeting = parseOldMeeting(contentLinesOf(bytes));
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
    }
    checkMeetingsGame(meeting);
}

const AddReaderChecks ONLINE_CHECKS({{"friend", checkFriend}, {"meeting", checkOldMeeting}});

}  // namespace
