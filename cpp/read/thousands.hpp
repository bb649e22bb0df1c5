#pragma once

// Whole numbers whose thousands were set off by a mark that was then taken for a decimal one.

#include <cstddef>
#include <optional>

#include "base/matrix.hpp"

namespace foldrank {

struct ShrunkenCell {
  std::size_t row = 0;
  std::size_t column = 0;
  double value = 0;
};

/// A cell such as 1.371 in a column that stops at 999, and whose only fractions are thousandths above one.
/// The values show this even where a spreadsheet has since written 1.370 as 1.37, which no text does.
std::optional<ShrunkenCell> find_shrunken_thousands(const Matrix& matrix);

}  // namespace foldrank
