#include "methods/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/missing.hpp"
#include "methods/adaptive_features.hpp"
#include "methods/adaptive_learning.hpp"
#include "methods/adaptive_mixture.hpp"
#include "methods/adaptive_noise.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Real unchanged features scatter more widely than theory says, and the excess must not pass for change.
constexpr double kNullWidening = 1.3;
/// The smallest scale of effect, in typical standard errors. Smaller ones cannot be told from none.
constexpr double kFirstScale = 1.5;
/// Effects grow as this power of the variance: halfway from a fixed size (0) to a fixed t (½).
constexpr double kScalePower = 0.25;

std::vector<Observation> observe(const AdaptiveFeatures& features, const Correction& correction) {
  const std::size_t count = features.rows.size();
  const ModeratedVariances noise = moderate_variances(features, correction.variance);
  const auto se = tabulate(count, [&](std::size_t i) {
    return features.unscaled_se[i] * std::sqrt(kNullWidening * noise.variance[i]);
  });
  const double first_scale = kFirstScale * median(se);

  // The trait is the whole variance, shared part included: it shows how freely the feature moves.
  const auto logs = tabulate(count, [&](std::size_t i) { return std::log(features.moderated_variance[i]); });
  const double typical = mean(logs);

  std::vector<Observation> observations(count);
  for (std::size_t i = 0; i < count; ++i) {
    observations[i] = {.effect = correction.effect[i],
                       .se = se[i],
                       .df = noise.df[i],
                       .first_scale = first_scale * std::exp(kScalePower * (logs[i] - typical)),
                       .traits = {features.brightness[i], logs[i] - typical}};
  }
  return observations;
}

struct Learnt {
  AdaptiveFeatures features;
  Correction correction;
  std::vector<Observation> observations;
  EffectPrior prior;
  std::vector<Posterior> posteriors;
};

Learnt learn(const Model& model) {
  Learnt learnt;
  learnt.features = adaptive_features(model.effect());
  learnt.correction = remove_shared_noise(model, learnt.features);
  learnt.observations = observe(learnt.features, learnt.correction);

  const std::size_t steps = steps_needed(learnt.observations);
  std::vector<Likelihoods> likelihoods;
  likelihoods.reserve(learnt.observations.size());
  for (const Observation& each : learnt.observations) likelihoods.push_back(likelihoods_of(each, steps));
  learnt.prior = learn_effect_prior(learnt.observations, likelihoods, steps);
  learnt.posteriors = posteriors(learnt.observations, likelihoods, learnt.prior);
  return learnt;
}

/// The sign is that of the fold change that the user sees, wherever that has one.
std::vector<double> signed_sizes(const Learnt& learnt, const Effect& effect) {
  auto scores = tabulate(effect.estimate.size(),
                         [&](std::size_t row) { return is_missing(effect.estimate[row]) ? kMissing : 0; });
  for (std::size_t i = 0; i < learnt.posteriors.size(); ++i) {
    const std::size_t row = learnt.features.rows[i];
    const double sign = is_rounding_error(effect.estimate[row], effect, row) ? learnt.correction.effect[i]
                                                                             : effect.estimate[row];
    scores[row] =
        sign == 0 ? 0 : std::copysign(learnt.posteriors[i].probability * learnt.posteriors[i].size, sign);
  }
  return scores;
}

void add_terms(Scores& scores, const Learnt& learnt, const Effect& effect) {
  const auto add = [&](const char* name, const auto& values) {
    std::vector<double> column(effect.estimate.size(), kMissing);
    for (std::size_t i = 0; i < values.size(); ++i) column[learnt.features.rows[i]] = values[i];
    scores.details.emplace_back(name, std::move(column));
  };
  using std::views::transform;
  scores.details = {{"effect", effect.estimate}, {"average", effect.average}};
  add("posteriorVariance", learnt.features.moderated_variance);
  add("correctedEffect", learnt.correction.effect);
  add("se", transform(learnt.observations, &Observation::se));
  add("df", transform(learnt.observations, &Observation::df));
  add("priorProbability", transform(learnt.posteriors, &Posterior::prior_probability));
  add("probability", transform(learnt.posteriors, &Posterior::probability));
  add("size", transform(learnt.posteriors, &Posterior::size));

  const auto chances =
      tabulate(learnt.posteriors.size(), [&](std::size_t i) { return learnt.posteriors[i].probability; });
  scores.parameters = {{"changedShare", mean(chances)},
                       {"upShare", learnt.prior.up_share},
                       {"intensitySlope", learnt.prior.slopes[0]},
                       {"varianceSlope", learnt.prior.slopes[1]},
                       {"patterns", static_cast<double>(learnt.correction.patterns)},
                       {"patternWeight", learnt.correction.pattern_weight}};
}

}  // namespace

Scores score_adaptive(const Scoring& scoring) {
  const Learnt learnt = learn(scoring.model);
  Scores scores{.score = signed_sizes(learnt, scoring.model.effect())};
  if (!scoring.ranking_only) add_terms(scores, learnt, scoring.model.effect());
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
