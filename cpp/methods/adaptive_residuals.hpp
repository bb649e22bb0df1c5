#pragma once

// What the adaptive ranking learns from the residuals. A sample that strays from its group in feature after
// feature says less about the next patient, and features that stray together share their noise.

#include <array>
#include <cstddef>
#include <vector>

#include "methods/adaptive_features.hpp"
#include "model/model.hpp"

namespace foldrank {

inline constexpr std::size_t kMostPatterns = 3;
using ByPattern = std::array<std::vector<double>, kMostPatterns>;

/// Each vector has one entry for each of the features' rows.
struct ResidualLessons {
  /// In these two, each sample counts in inverse proportion to the root mean square of its standardised
  /// residuals. Each group keeps its total weight.
  std::vector<double> weighted_effect;
  std::vector<double> weighted_variance;
  /// How many patterns were looked for, and the standardised loadings on them. The patterns are orthonormal
  /// and span about the same space as the leading principal components. The others have loadings of 0.
  std::size_t patterns = 0;
  ByPattern loadings;
};

/// Reads the matrix once and the surveyed features twice more, so time is linear in the samples.
ResidualLessons learn_from_residuals(const Model& model, const AdaptiveFeatures& features);

}  // namespace foldrank
