#include "methods/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/missing.hpp"
#include "methods/adaptive_features.hpp"
#include "methods/adaptive_noise.hpp"
#include "methods/adaptive_residuals.hpp"
#include "methods/wrong_direction.hpp"
#include "numeric/distributions.hpp"
#include "numeric/exponential.hpp"
#include "numeric/lowess.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Features that vary among patients are the ones that differ between groups, even if a few patients fail to
/// show it. Half of this credit is given where the variance has kHalfCreditDf degrees of freedom.
constexpr double kCredit = 10;
constexpr double kHalfCreditDf = 4;
/// Platforms differ in how far variances scatter, so the logarithm of variability is given this spread. A
/// scatter below the least is stretched no further.
constexpr double kVariabilitySpread = 0.25;
constexpr double kLeastScatter = 0.1;
/// This keeps a feature with no difference at all below a typical one whose t passes √kCredit.
constexpr double kMostVariability = 2;
/// How far a feature's standard deviation is drawn to that of measurement, on the log scale.
constexpr double kSteadying = 0.25;
/// The trend is least sure at its bright end, so the brightest fiftieth of the features take its value where
/// they begin.
constexpr std::size_t kBrightEnd = 50;

/// A study is judged sparse by its strongest features: one in 500, and at least five.
constexpr std::size_t kTail = 500;
constexpr std::size_t kLeastTail = 5;
/// It is half sparse when they stand this far beyond what noise would give.
constexpr double kHalfSparse = 1.28;
constexpr double kSparseSteepness = 10;
/// Richness is smoothed over this share of the features, of which none counts for more than this z².
constexpr double kRichnessSpan = 0.2;
constexpr double kMostEvidence = 25;

/// The log of the standard deviation that measurement alone gives each feature. It is read from the trend in
/// intensity, but is never taken to be less than a brighter feature's: dim probes that vary little are
/// silent, not precise.
std::vector<double> log_measurement_noise(std::vector<double> trend,
                                          std::span<const std::uint32_t> dimmest_first) {
  const std::size_t last = dimmest_first.size() - 1 - dimmest_first.size() / kBrightEnd;
  double most = trend[dimmest_first[last]];
  for (std::size_t place = dimmest_first.size(); place-- > 0;) {
    double& own = trend[dimmest_first[place]];
    if (place < last && own > most) most = own;
    own = most;
  }
  take_logarithms(trend);
  for (double& value : trend) value /= 2;
  return trend;
}

/// From how far each log standard deviation exceeds that of measurement.
std::vector<double> variability_of(std::vector<double> excess) {
  const double centre = mean(excess);
  const double power = kVariabilitySpread / std::fmax(std::sqrt(variance(excess)), kLeastScatter);
  for (double& value : excess) value = power * (value - centre);
  exponentiate(excess);
  for (double& value : excess) value = std::min(value, kMostVariability);
  return excess;
}

/// For a study in which many features differ a little, as between groups of patients.
struct Broad {
  std::vector<double> effect;  ///< With the samples weighed.
  double shift = 0;
  double width = 1;
  std::vector<double> variability = {};
  std::vector<double> steady_sd = {};
  std::vector<double> t = {};
  std::vector<double> sizes = {};  ///< Of the normal deviates that are as rare as the moderated t.
};

Broad broad_terms(const AdaptiveFeatures& features, std::vector<double> effect, std::vector<double> variance,
                  bool with_sizes) {
  const std::size_t count = effect.size();
  ModeratedVariances moderated = moderate_variances(features, std::move(variance));
  const auto se = errors_with(features, moderated.variance);
  Broad broad{.effect = std::move(effect)};
  broad.shift = common_shift(broad.effect, se);
  broad.t = tabulate(count, [&](std::size_t i) { return (broad.effect[i] - broad.shift) / se[i]; });
  broad.width = width_of(broad.t);
  if (with_sizes)
    broad.sizes =
        tabulate(count, [&](std::size_t i) { return normal_size(broad.effect[i] / se[i], moderated.df[i]); });

  std::vector<double> sd = std::move(moderated.variance);
  for (double& value : sd) value = std::sqrt(value);
  const double typical = std::log(median(sd));
  std::vector<double> excess = log_measurement_noise(std::move(moderated.trend), features.dimmest_first);
  take_logarithms(sd);
  // The further the effects outgrow the noise, the less a feature's own noise matters, and the more its fold
  // change.
  for (std::size_t i = 0; i < count; ++i) {
    const double own = sd[i];
    excess[i] = own - excess[i];
    sd[i] = typical + (own - kSteadying * excess[i] - typical) / broad.width;
  }
  exponentiate(sd);
  for (std::size_t i = 0; i < count; ++i)
    broad.t[i] = (broad.effect[i] - broad.shift) / (features.unscaled_se[i] * sd[i]);
  broad.steady_sd = std::move(sd);
  broad.variability = variability_of(std::move(excess));
  return broad;
}

/// For a study in which a few features stand out from noise, as after a knock-down or a spike-in.
struct Sparse {
  std::vector<double> effect;  ///< Less the shared noise.
  double pattern_weight = 0;
  std::vector<double> t = {};
  std::vector<double> richness = {};
  double weight = 0;
};

double sparsity_of(std::span<const double> t, std::span<const double> df) {
  const double width = width_of(t);
  auto sizes = tabulate(t.size(), [&](std::size_t i) { return normal_size(t[i] / width, df[i]); });
  const std::size_t tail = std::min(t.size(), std::max(kLeastTail, t.size() / kTail));
  std::ranges::partial_sort(sizes, sizes.begin() + static_cast<std::ptrdiff_t>(tail), std::greater());
  const auto by_chance = tabulate(tail, [&](std::size_t place) {
    return -normal_quantile((static_cast<double>(place) + 0.5) / (2 * static_cast<double>(t.size())));
  });
  const double excess = sum(std::span(sizes).first(tail)) / sum(by_chance) / std::sqrt(width);
  return 1 / (1 + std::pow(kHalfSparse / excess, kSparseSteepness));
}

/// The evidence of change among features of like brightness, over that among all.
std::vector<double> richness_of(std::span<const double> t, std::span<const double> df,
                                const AdaptiveFeatures& features) {
  const auto evidence = tabulate(t.size(), [&](std::size_t i) {
    const double size = normal_size(t[i], df[i]);
    return std::min(size * size, kMostEvidence);
  });
  const double overall = mean(evidence);
  std::vector<double> richness =
      lowess_heights(features.brightness, evidence, features.dimmest_first, kRichnessSpan);
  // Tricube weights average about a half.
  const double neighbours = kRichnessSpan * static_cast<double>(t.size()) / 2;
  const double trust = neighbours / (neighbours + kFeaturesPerTerm);
  for (double& value : richness) value = overall > 0 ? 1 + trust * (std::max(0.0, value) / overall - 1) : 1;
  return richness;
}

Sparse sparse_terms(const AdaptiveFeatures& features, Correction correction, double width) {
  const ModeratedVariances left = moderate_variances(features, std::move(correction.variance));
  Sparse sparse{.effect = std::move(correction.effect),
                .pattern_weight = correction.pattern_weight,
                .t = errors_with(features, left.variance)};
  std::ranges::transform(sparse.effect, sparse.t, sparse.t.begin(), std::divides{});
  sparse.richness = richness_of(sparse.t, left.df, features);
  // Where patterns that can be removed are what makes t wide, as a hidden batch does, few features have
  // changed.
  sparse.weight = std::lerp(sparsity_of(sparse.t, left.df), 1.0, sparse.pattern_weight * (1 - 1 / width));
  return sparse;
}

/// A direction that the weighing of the samples overturns is a toss-up.
std::vector<double> wrong_directions(const AdaptiveFeatures& features, const Broad& broad,
                                     std::span<const double> scores) {
  auto chances = wrong_direction_chances(broad.sizes);
  for (std::size_t i = 0; i < chances.size(); ++i) {
    if (broad.effect[i] * scores[features.rows[i]] <= 0) chances[i] = 0.5;
  }
  return chances;
}

void add_terms(Scores& scores, const AdaptiveFeatures& features, Broad broad, Sparse sparse,
               std::size_t patterns) {
  const auto add = [&](const char* name, std::vector<double> values) {
    if (values.size() < scores.score.size()) {
      const auto kept = std::exchange(values, std::vector(scores.score.size(), kMissing));
      for (std::size_t i = 0; i < kept.size(); ++i) values[features.rows[i]] = kept[i];
    }
    scores.details.emplace_back(name, std::move(values));
  };
  add("wrong_sign", wrong_directions(features, broad, scores.score));
  add("weightedEffect", std::move(broad.effect));
  add("variability", std::move(broad.variability));
  add("steadySd", std::move(broad.steady_sd));
  add("steadyT", std::move(broad.t));
  add("correctedEffect", std::move(sparse.effect));
  add("cleanT", std::move(sparse.t));
  add("richness", std::move(sparse.richness));
  scores.parameters = {{"shift", broad.shift},
                       {"width", broad.width},
                       {"sparsity", sparse.weight},
                       {"patterns", static_cast<double>(patterns)},
                       {"patternWeight", sparse.pattern_weight}};
}

}  // namespace

Scores score_adaptive(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  const AdaptiveFeatures& features = adaptive_features(scoring.model);
  ResidualLessons lessons = learn_from_residuals(scoring.model, features);
  Correction correction = remove_shared_noise(features, lessons.patterns, std::move(lessons.loadings),
                                              scoring.model.residual_df());
  Broad broad = broad_terms(features, std::move(lessons.weighted_effect),
                            std::move(lessons.weighted_variance), !scoring.ranking_only);
  Sparse sparse = sparse_terms(features, std::move(correction), broad.width);

  Scores scores{.score = tabulate(effect.estimate.size(), [&](std::size_t row) {
                  return is_missing(effect.estimate[row]) ? kMissing : 0;
                })};
  for (std::size_t i = 0; i < features.rows.size(); ++i) {
    const std::size_t row = features.rows[i];
    const double credit = kCredit * features.df[i] / (features.df[i] + kHalfCreditDf) * broad.variability[i];
    const double sharp = sparse.richness[i] * sparse.t[i];
    const double square =
        (1 - sparse.weight) * (broad.t[i] * broad.t[i] + credit) + sparse.weight * sharp * sharp;
    // The sign is that of the fold change that the user sees, wherever that has one.
    const double sign = is_rounding_error(features.effect[i], effect, row) ? sparse.t[i] : features.effect[i];
    scores.score[row] = sign == 0 ? 0 : std::copysign(std::sqrt(square), sign);
  }
  if (scoring.ranking_only) return scores;
  scores.details = {{"effect", effect.estimate}};
  add_terms(scores, features, std::move(broad), std::move(sparse), lessons.patterns);
  return scores;
}

Obstacle adaptive_obstacle(const Model& model) {
  if (Obstacle obstacle = needs_replicates(model)) return obstacle;
  const Effect& effect = model.effect();
  for (std::size_t row = 0; row < effect.estimate.size(); ++row) {
    if (!is_missing(effect.estimate[row]) && varies_within_groups(effect, row)) return std::nullopt;
  }
  return "No feature varies within the groups, so there is no noise to learn from.";
}

}  // namespace foldrank
