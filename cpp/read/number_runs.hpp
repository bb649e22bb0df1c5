#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace foldrank {

/// Shortens a piece of a worksheet's XML (ECMA-376), which may be cut anywhere. Of each run of neighbouring
/// cells that hold a plain number, all but the last become one cell of text: U+FFFF, and then the numbers
/// with tabs between. Anything else is left as it is. `plain_styles` are the cell formats that cannot be
/// dates, in ascending order.
std::vector<unsigned char> fold_number_runs(std::span<const unsigned char> xml,
                                            std::span<const std::size_t> plain_styles);

}  // namespace foldrank
