// Goes on with a file of games, whoever has joined, changed or left since it was begun.

#include "features/arena/tournament/games_file.hpp"

namespace connect4::arena {
namespace {

void requireSameSettings(GamesFile& file, const GamesFile& settings) {
    // Version 1 added a digest of the balanced openings, which depended on the size of the field.
    if (file.terms["openings"].starts_with("balanced ")) file.terms["openings"] = "balanced";
    const std::string theirText = textOfSettings(file);
    const std::string ourText = textOfSettings(settings);
    if (theirText == ourText) return;
    const std::vector<std::string_view> theirs = split(theirText, "\n");
    const std::vector<std::string_view> ours = split(ourText, "\n");
    const auto [their, our] = std::ranges::mismatch(theirs, ours);
    throw BadInput(fmt::format("it holds the games of another command: it has {} where this has {}",
                               their == theirs.end() ? "nothing" : inQuotes(*their),
                               our == ours.end() ? "nothing" : inQuotes(*our)));
}

/// Version 1 did not record contents, so its programs are taken to be as they are now.
bool isSameEntry(const StoredPlayer& stored, const StoredPlayer& entrant) {
    if (stored.contents.empty()) return stored.spec.toString() == entrant.spec.toString();
    return stored.contents == entrant.contents && stored.spec.name == entrant.spec.name;
}

void describeChanges(const GamesFile& file, const std::set<std::size_t>& before,
                     const Console& console) {
    std::set<std::string> gone;
    for (const std::size_t place : before) {
        if (!file.field.contains(place)) gone.insert(file.players[place].spec.label());
    }
    for (const std::size_t place : file.field) {
        const std::string label = file.players[place].spec.label();
        if (!before.contains(place))
            note(console, (gone.erase(label) > 0 ? "changed: " : "new: ") + label);
    }
    for (const std::string& label : gone) note(console, "no longer playing: " + label);
}

}  // namespace

SavedGames::SavedGames(const fs::path& path, const GamesFile& settings,
                       std::vector<StoredPlayer> entrants)
    : journal_(path, textOfSettings(settings), "match or tournament"),
      entrants_(std::move(entrants)) {
    std::vector<TextLine> lines;
    const auto parse = [&] {
        try {
            file_ = parseGamesFile(std::move(lines));
            requireSameSettings(file_, settings);
        } catch (const BadInput& error) {
            throw BadInput(std::string(error.what()) +
                           ". The file was left as it is; save under another name");
        }
    };
    journal_.resume([&](const TextLine& line) { lines.push_back(line); }, parse);
    for (const StoredPlayer& entrant : entrants_) {
        std::size_t place = 0;
        while (place < file_.players.size() && (!isSameEntry(file_.players[place], entrant) ||
                                                std::ranges::count(places_, place) > 0)) {
            ++place;
        }
        places_.push_back(place < file_.players.size() ? place : SIZE_MAX);
    }
}

void SavedGames::forEachGame(const std::function<void(const ScheduledGame&)>& onGame) const {
    for (const auto& [number, stored] : file_.games) {
        ScheduledGame game = stored;
        for (std::size_t& player : game.players)
            player = std::ranges::find(places_, player) - places_.begin();
        if (std::ranges::max(game.players) < places_.size()) onGame(game);
    }
}

void SavedGames::setField(const std::vector<Entrant>& entrants, const Console& console) {
    const std::vector<StoredPlayer> known = file_.players;
    const std::set<std::size_t> before = std::exchange(file_.field, {});
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        if (!entrants[i].canPlay()) continue;
        if (!knows(i)) {
            places_[i] = file_.players.size();
            file_.players.emplace_back();
        }
        file_.players[places_[i]] = entrants_[i];
        file_.field.insert(places_[i]);
    }
    if (file_.field != before || std::ranges::count(known, "", &StoredPlayer::contents) > 0)
        journal_.append(textOfPlayers(file_, known));
    if (!file_.games.empty()) describeChanges(file_, before, console);
}

void SavedGames::append(ScheduledGame game) {
    for (std::size_t& player : game.players) player = places_.at(player);
    journal_.append(lineOfGame(game));
}

}  // namespace connect4::arena
