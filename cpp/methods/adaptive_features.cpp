#include "methods/adaptive_features.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "model/prior.hpp"
#include "numeric/dot.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr double kRoundingError = 1e-10;
/// A t distribution with this many degrees of freedom is as good as normal.
constexpr double kMostDf = 1e4;
/// So that a few stray intensities cannot steer a slope.
constexpr double kMostBrightness = 4;
/// A survey reads about this many cells, but no fewer features than this.
constexpr std::size_t kSurveyCells = 1'000'000;
constexpr std::size_t kLeastSurveyed = 2000;

FOLDRANK_HOT std::vector<double> picked(std::span<const double> values, std::span<const std::size_t> rows) {
  return tabulate(rows.size(), [&](std::size_t i) { return values[rows[i]]; });
}

/// A missing value becomes the least.
FOLDRANK_HOT void confine(std::span<double> values, double least, double most) {
  for (double& value : values) value = std::min(std::max(least, value), most);
}

std::vector<double> brightness_of(std::span<const double> average, double typical_variance) {
  const double centre = mean(average);
  const double spread = std::sqrt(variance(average));
  // Rows that were centred, as z-scores are, differ in average by rounding alone.
  const bool informative = spread > 0.01 * std::sqrt(typical_variance);
  return tabulate(average.size(), [&](std::size_t i) {
    return informative ? std::clamp((average[i] - centre) / spread, -kMostBrightness, kMostBrightness) : 0;
  });
}

/// Spaced by |t| and not by row, so that the order of the file does not matter.
std::vector<std::size_t> surveyed_of(const AdaptiveFeatures& features, std::size_t samples) {
  const std::vector<std::size_t>& varying = features.varying;
  const std::size_t step = varying.size() / std::max(kLeastSurveyed, kSurveyCells / samples);
  if (step < 2) return varying;
  const auto order = ascending_order(tabulate(varying.size(), [&](std::size_t k) {
    const std::size_t i = varying[k];
    return std::abs(features.effect[i]) /
           (features.unscaled_se[i] * std::sqrt(features.moderated.variance[i]));
  }));
  std::vector<std::size_t> surveyed;
  for (std::size_t k = step / 2; k < order.size(); k += step) surveyed.push_back(varying[order[k]]);
  return surveyed;
}

/// Adds all that does not depend on the question.
AdaptiveFeatures with_spread(AdaptiveFeatures features, const Effect& effect) {
  features.df = picked(effect.df, features.rows);
  features.average = picked(effect.average, features.rows);
  features.variance.resize(features.rows.size());
  for (const std::size_t i : features.varying) features.variance[i] = effect.variance[features.rows[i]];
  features.dimmest_first = ascending_order(features.average);
  features.moderated = moderate_variances(features, features.variance);
  features.brightness = brightness_of(features.average, median(features.moderated.variance));
  return features;
}

}  // namespace

bool is_rounding_error(double difference, const Effect& effect, std::size_t row) {
  return std::abs(difference) <=
         kRoundingError * (std::abs(effect.mean_a[row]) + std::abs(effect.mean_b[row]));
}

bool varies_within_groups(const Effect& effect, std::size_t row) {
  return effect.df[row] > 0 && !is_rounding_error(std::sqrt(effect.variance[row]), effect, row);
}

const AdaptiveFeatures& adaptive_features(const Model& model) {
  const Effect& effect = model.effect();
  AdaptiveFeatures features;
  features.rows.reserve(effect.estimate.size());
  features.varying.reserve(effect.estimate.size());
  for (std::size_t row = 0; row < effect.estimate.size(); ++row) {
    if (is_missing(effect.estimate[row])) continue;
    const bool varies = varies_within_groups(effect, row);
    if (!varies && is_rounding_error(effect.estimate[row], effect, row)) continue;
    if (varies) features.varying.push_back(features.rows.size());
    features.rows.push_back(row);
  }
  auto& kept = model.fit().kept<AdaptiveFeatures>();
  if (kept.rows != features.rows || kept.varying != features.varying)
    kept = with_spread(std::move(features), effect);
  kept.effect = picked(effect.estimate, kept.rows);
  kept.unscaled_se = picked(effect.unscaled_se, kept.rows);
  kept.surveyed = surveyed_of(kept, model.columns().size());
  return kept;
}

ModeratedVariances moderate_variances(const AdaptiveFeatures& features, std::vector<double> variance) {
  const Effect effect{.variance = std::move(variance), .df = features.df, .average = features.average};
  VariancePrior prior = limma_prior(effect, {.trend = true});
  std::vector<double> moderated = posterior_variance(effect, prior);
  double least = HUGE_VAL;
  double most = 0;
  for (const double each : effect.variance) {
    if (each > 0 && each < least) least = each;
    if (each > most) most = each;
  }
  // The trend runs on in a straight line past the features that set it, and may run far. A value is missing
  // only where a lone feature has a variance, which is then the only one to lend.
  confine(moderated, least, most);
  confine(prior.variance, least, most);
  add_multiple(prior.df, 1, effect.df);
  confine(prior.df, 1, kMostDf);
  return {.variance = std::move(moderated), .trend = std::move(prior.variance), .df = std::move(prior.df)};
}

std::vector<double> errors_with(const AdaptiveFeatures& features, std::span<const double> variance) {
  return tabulate(variance.size(), [&, unscaled = features.unscaled_se.data()](std::size_t i) {
    return unscaled[i] * std::sqrt(variance[i]);
  });
}

}  // namespace foldrank
