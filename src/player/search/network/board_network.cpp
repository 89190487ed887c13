#include "player/search/network/board_network.hpp"

namespace connect4::search {
namespace {

void addTo(Sums& sums, const Weights<std::int16_t>::Channels& more) {
    for (int i = 0; i < CHANNELS; ++i) sums[i] = static_cast<std::int16_t>(sums[i] + more[i]);
}

}  // namespace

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

BoardNetwork::BoardNetwork(const Network& network, const Rules& rules)
    : network_(network), rules_(rules) {
    fillStacks();
    emptyBoard_.fill(ofStack(0, {}));
    int firstBlock = 0;
    for (const SidewaysLine& line : sidewaysLinesOf(rules)) {
        // The lines to its right have the same features.
        if (line.left.column == 0) {
            firstBlock = static_cast<int>(blocks_.size()) / rules.toConnect();
            addBlocksOf(line);
        }
        for (int i = 0; i < rules.toConnect(); ++i) {
            const Square square = line.square(i);
            const Crossing crossing{lineCount_, 1U << i, line.left.column, firstBlock};
            crossings_[square.column][square.row].push_back(crossing);
            for (const SideRole role : {0, 1})
                addTo(emptyBoard_[square.column], block(crossing, role, 0)[i]);
        }
        ++lineCount_;
    }
    blocks_.resize(blocks_.size() + rules.toConnect());
}

void BoardNetwork::fillStacks() {
    const auto& features = network_.weights.features;
    stacks_.resize(rules_.rows() + 1);
    for (int height = 0; height <= rules_.rows(); ++height) {
        for (const SideRole role : {0, 1}) {
            for (int length = 0; length <= height; ++length) {
                Sums& sums = stacks_[height][role][length];
                addTo(sums, features[feature::ofRoom(rules_.rows() - height)]);
                const std::optional<int> run = Run{role, length}.featureAt(height, rules_);
                if (run) addTo(sums, features[*run]);
            }
        }
    }
}

void BoardNetwork::addBlocksOf(const SidewaysLine& line) {
    const LineSquares all = (1U << rules_.toConnect()) - 1;
    for (const SideRole role : {0, 1}) {
        for (LineSquares held = 0; held <= all; ++held) {
            for (int i = 0; i < rules_.toConnect(); ++i) {
                Sums& sums = blocks_.emplace_back();
                if ((held >> i & 1) != 0) continue;
                sums = {network_.weights.features[line.featureAt(i, all ^ held, role, rules_)]};
            }
        }
    }
}

}  // namespace connect4::search
