#include "textui/storage/format_version.hpp"

#include <fstream>
#include <limits>
#include <vector>

#include "textui/storage/fields.hpp"

namespace connect4 {

bool isOfNewerFormat(const std::filesystem::path& path, const std::string& kind, int version) {
    std::ifstream file = openForReading(path);
    bool isOfItsKind = false;
    try {
        const std::vector<TextLine> lines = readContentLines(file);
        readFields(lines, kind, std::numeric_limits<int>::max());
        isOfItsKind = true;
        readFields(lines, kind, version);
        return false;
    } catch (const BadInput&) {
        return isOfItsKind;
    }
}

}  // namespace connect4
