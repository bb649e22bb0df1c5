#pragma once

#include <cstddef>
#include <optional>

#include "base/matrix.hpp"
#include "base/missing.hpp"
#include "read/mixed_scales.hpp"
#include "read/thousands.hpp"

namespace foldrank {

/// What a matrix's values look like, from which their scale is judged.
struct ValueProfile {
  // Counts of cells, and extremes, over the whole matrix.
  std::size_t present = 0;
  std::size_t missing = 0;
  std::size_t whole = 0;
  std::size_t zero = 0;
  std::size_t ones = 0;
  std::size_t negative = 0;
  double min = kMissing;
  double max = kMissing;
  std::optional<ShrunkenCell> shrunken;

  // The rest come from evenly spaced rows of a large matrix.
  double first_percentile = kMissing;
  double median = kMissing;
  double last_percentile = kMissing;
  /// The standard deviation of the row means, and the typical one within a row.
  double spread_between_rows = kMissing;
  double spread_within_rows = kMissing;
  /// The median coefficient of variation of the highest rows, which is small for logarithms.
  double variation_of_highest_rows = kMissing;
  bool are_logged_counts = false;
  bool has_lost_marks = false;
  /// Whether features have zeros among their values, and hardly any value comes near 0.
  bool zeros_stand_apart = false;
  std::optional<MixedScales> mixed_scales;
};

ValueProfile profile_values(const Matrix& matrix);

}  // namespace foldrank
