#pragma once

#include <vector>

namespace foldrank {

/// A fit's answer to one question, for each feature, from the values present. Most methods need no more.
struct Effect {
  /// D: the contrast under the design, or the largest of several; missing where it cannot be estimated.
  std::vector<double> estimate = {};
  std::vector<double> unscaled_se = {};  ///< u: the standard error of D is u·s.
  std::vector<double> variance = {};     ///< s²: exactly 0 for a perfect fit, missing where df is 0.
  std::vector<double> df = {};           ///< Residual degrees of freedom.
  std::vector<double> average = {};      ///< The mean over all columns that take part.
  /// The mean of the group means that the contrast subtracts, and of those that it adds. A slope has no
  /// sides, so both are then the average.
  std::vector<double> mean_a = {};
  std::vector<double> mean_b = {};
  /// Within the side's group, ignoring the rest of the design; missing unless it is just one group.
  std::vector<double> variance_a = {};
  std::vector<double> variance_b = {};
  std::vector<double> count_a = {};
  std::vector<double> count_b = {};
};

/// For several contrasts asked together: how much they lower each feature's residual sum of squares, for each
/// of their degrees of freedom.
struct JointEffect {
  std::vector<double> mean_square;
  std::vector<double> df;
};

}  // namespace foldrank
