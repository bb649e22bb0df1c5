#pragma once

#include <vector>

#include "base/shared_column.hpp"

namespace foldrank {

/// A fit's answer to one question, for each feature, from the values present. Most methods need no more.
/// What other questions have in common with it is held once.
struct Effect {
  /// D: the contrast under the design, or the largest of several; missing where it cannot be estimated.
  SharedColumn estimate = {};
  SharedColumn unscaled_se = {};  ///< u: the standard error of D is u·s.
  SharedColumn variance = {};     ///< s²: exactly 0 for a perfect fit, missing where df is 0.
  SharedColumn df = {};           ///< Residual degrees of freedom.
  SharedColumn average = {};      ///< The mean over all columns that take part.
  /// The mean of the group means that the contrast subtracts, and of those that it adds. A slope has no
  /// sides, so both are then the average.
  SharedColumn mean_a = {};
  SharedColumn mean_b = {};
  /// Within the side's group, ignoring the rest of the design; missing unless it is just one group.
  SharedColumn variance_a = {};
  SharedColumn variance_b = {};
  SharedColumn count_a = {};
  SharedColumn count_b = {};
};

/// For several contrasts asked together: how much they lower each feature's residual sum of squares, for each
/// of their degrees of freedom.
struct JointEffect {
  std::vector<double> mean_square;
  std::vector<double> df;
};

}  // namespace foldrank
