#pragma once

// Values whose thousands marks were taken for decimal ones, or the other way round.

#include <cstddef>
#include <optional>
#include <span>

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

/// Whether these were logarithms, of which those with three decimals or more, such as 7.123, became whole
/// numbers. Hardly any cell then lies between the highest logarithm and 1000.
bool has_lost_marks(std::span<const double> cells, double highest_log);

}  // namespace foldrank
