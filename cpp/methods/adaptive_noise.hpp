#pragma once

// Noise that many features share: a poor sample, a hidden batch, a bias that grows with intensity. By chance
// or by fault it differs between the groups, and then moves all those features' effects together.

#include <cstddef>
#include <span>
#include <vector>

#include "methods/adaptive_features.hpp"
#include "methods/adaptive_residuals.hpp"

namespace foldrank {

/// How much wider than noise the bulk of these t statistics is; at least 1.
double width_of(std::span<const double> t);

/// The effect that the unchanged features have in common, where the samples' levels differ.
double common_shift(std::span<const double> effect, std::vector<double> se);

struct Correction {
  std::vector<double> effect;    ///< Less the part that the shared noise explains.
  std::vector<double> variance;  ///< Likewise, and not yet moderated.
  double pattern_weight = 0;     ///< How far the patterns were removed on average, from 0 to 1.
};

/// `count` and `loadings` are as in ResidualLessons, and `df` is that of a feature with no missing value.
Correction remove_shared_noise(const AdaptiveFeatures& features, std::size_t count, ByPattern loadings,
                               double df);

}  // namespace foldrank
