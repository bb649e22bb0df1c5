#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace foldrank {

/// Rows of `columns` cells as delimited text. A number has the fewest digits that read back as the same
/// number, and the rest have R's spellings. Where `is_text` is set, the cell says how many bytes to copy from
/// `texts`, which holds the text of all such cells in order.
std::vector<unsigned char> write_rows(std::span<const double> row_major,
                                      std::span<const unsigned char> is_text,
                                      std::span<const unsigned char> texts, std::size_t columns,
                                      char delimiter);

}  // namespace foldrank
