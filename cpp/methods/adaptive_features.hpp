#pragma once

// The features that the adaptive ranking learns from, and what it knows of each before it learns.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/effect.hpp"
#include "model/model.hpp"

namespace foldrank {

/// Whatever is learnt from the features is shrunk as if this many more had shown nothing.
constexpr std::size_t kFeaturesPerTerm = 25;

struct ModeratedVariances {
  std::vector<double> variance;
  std::vector<double> trend;  ///< What each was shrunk towards.
  std::vector<double> df;     ///< Finite, and at least 1.
};

/// Every vector but the last two has one entry for each of `rows`.
struct AdaptiveFeatures {
  std::vector<std::size_t> rows;  ///< Those with an effect, less those whose values are all alike.
  std::vector<double> effect;
  std::vector<double> unscaled_se;
  std::vector<double> variance;  ///< 0 where the feature does not vary within the groups, or df is 0.
  SharedColumn df;
  SharedColumn average;
  std::vector<double> brightness;  ///< The average, as a z-score among the features.
  ModeratedVariances moderated;
  std::vector<std::uint32_t> dimmest_first;  ///< The places in `rows`, by their average.
  std::vector<std::size_t> varying;          ///< The places in `rows` of those that vary within the groups.
  /// Those of `varying` from which the samples' weights and patterns are learnt: all, or in a large matrix a
  /// few thousand that are evenly spaced by |t|.
  std::vector<std::size_t> surveyed;
};

/// Whether a difference between values of this feature is no more than rounding error.
bool is_rounding_error(double difference, const Effect& effect, std::size_t row);
bool varies_within_groups(const Effect& effect, std::size_t row);

/// At least one feature must have an effect and vary within the groups. They are kept in the fit, and last
/// until the next call for any of its questions.
const AdaptiveFeatures& adaptive_features(const Model& model);

/// Shrinks each of these variances towards that of features of like intensity, as limma's trend does.
ModeratedVariances moderate_variances(const AdaptiveFeatures& features, std::vector<double> variance);

/// The standard error of each effect, if these are the variances.
std::vector<double> errors_with(const AdaptiveFeatures& features, std::span<const double> variance);

}  // namespace foldrank
