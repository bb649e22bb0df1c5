#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace foldrank {

/// Rows of `columns` cells as delimited text. A number has the fewest digits that read back as the same
/// number, and the rest have R's spellings. Where `is_text` is set, a `$` keeps the place for the caller's
/// text.
std::string write_rows(std::span<const double> row_major, std::span<const unsigned char> is_text,
                       std::size_t columns, char delimiter);

}  // namespace foldrank
