// How a connection begins: the host's name, its terms and its whole ledger.
#pragma once

#include <string>
#include <string_view>

#include "features/online/protocol.hpp"

namespace connect4::friends {

std::string linesOfWelcome(const std::string& hostName, const Ledger& ledger);

/// The line that tells of the ledger's `number`th entry.
std::string lineOfEntry(const Ledger& ledger, std::size_t number);

/// Reads what follows `entry` in such a line. Throws BadInput unless it may come next.
Entry readNextEntry(Words words, const Ledger& ledger);

/// The guest's reading of a welcome. It throws BadInput, and Refused for another version.
class Welcome {
public:
    explicit Welcome(std::string_view firstLine);

    void read(std::string_view nextLine);
    bool isWhole() const { return ledger_.size() == length_; }

    const std::string& hostName() const { return hostName_; }
    const Ledger& ledger() const { return ledger_; }

private:
    Ledger ledger_;
    std::size_t length_ = 0;
    std::string hostName_;
};

}  // namespace connect4::friends
