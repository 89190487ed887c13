#include "player/search/network/network.hpp"

#include <cstring>

#include "board/text/bad_input.hpp"

namespace connect4::embedded {
std::string_view orderNetwork();
std::string_view playNetwork();
}  // namespace connect4::embedded

namespace connect4::search {

std::optional<int> Run::featureAt(int height, const Rules& rules) const {
    const int needed = rules.toConnect() - length;
    const int rowsAbove = rules.rows() - height - needed;
    if (length == 0 || needed <= 0 || rowsAbove < 0) return std::nullopt;
    return feature::ofRun(role, needed, rowsAbove);
}

int SidewaysLine::featureAt(int i, LineSquares needed, SideRole role, const Rules& rules) const {
    const int rowsAbove = rules.rows() - 1 - square(i).row;
    if (slope >= 0) return feature::ofLine(role, slope != 0, needed, i, rowsAbove);
    const int last = rules.toConnect() - 1;
    LineSquares fromBelow = 0;
    for (int k = 0; k <= last; ++k) fromBelow |= (needed >> k & 1) << (last - k);
    return feature::ofLine(role, true, fromBelow, last - i, rowsAbove);
}

std::vector<SidewaysLine> sidewaysLinesOf(const Rules& rules) {
    const int last = rules.toConnect() - 1;
    const int steepest = rules.diagonals() ? 1 : 0;
    std::vector<SidewaysLine> lines;
    for (int slope = -steepest; slope <= steepest; ++slope) {
        for (int row = 0; row < rules.rows(); ++row) {
            if (row + last * slope < 0 || row + last * slope >= rules.rows()) continue;
            for (int column = 0; column + last < rules.columns(); ++column) {
                lines.push_back({{column, row}, slope});
            }
        }
    }
    return lines;
}

std::unique_ptr<Network> Network::decode(std::string_view bytes) {
    if (!bytes.starts_with(FILE_HEADER)) throw BadInput("this is not a network of version 1");
    if (bytes.size() != FILE_HEADER.size() + sizeof scalePercent + sizeof weights) {
        throw BadInput("the network is cut short or too long");
    }
    std::vector<std::int16_t> numbers;
    for (std::size_t at = FILE_HEADER.size(); at < bytes.size(); at += 2) {
        const auto low = static_cast<unsigned char>(bytes[at]);
        numbers.push_back(static_cast<std::int16_t>(low + 256 * bytes[at + 1]));
    }
    auto network = std::make_unique<Network>();
    network->scalePercent = numbers.front();
    std::memcpy(&network->weights, &numbers[1], sizeof weights);
    return network;
}

const Network& Network::forPlay() {
    static const auto NETWORK = decode(embedded::playNetwork());
    return *NETWORK;
}

const Network& Network::forOrder() {
    static const auto NETWORK = decode(embedded::orderNetwork());
    return *NETWORK;
}

}  // namespace connect4::search
