#include "textui/terminal/screen/screen_view.hpp"

namespace connect4 {

std::unique_ptr<View> openScreenView(const Console& /*console*/, bool /*animation*/) {
    return nullptr;
}

}  // namespace connect4
