#include "methods/adaptive_residuals.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "model/residual_packs.hpp"
#include "numeric/dot.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// A sample that keeps less of its noise than this in its residual is fitted exactly, and cannot be judged.
constexpr double kLeastFreedom = 1e-7;

/// At most a Pack of places in the features' rows.
using Places = std::span<const std::size_t>;

std::span<Pack> residuals_of(const Model& model, const AdaptiveFeatures& features, Places places) {
  std::array<std::size_t, Pack::kSize> rows{};
  std::ranges::transform(places, rows.begin(), [&](std::size_t i) { return features.rows[i]; });
  return model.fit().residual_packs().of(std::span(rows).first(places.size()));
}

/// One over each standard deviation.
Pack scales_of(const AdaptiveFeatures& features, Places places) {
  return Pack::of_each(places, [&](std::size_t i) { return 1 / std::sqrt(features.moderated.variance[i]); });
}

FOLDRANK_HOT void square(std::span<Pack> residuals) {
  for (Pack& residual : residuals) residual = residual * residual;
}

using PatternSums = std::array<SampleSums, kMostPatterns>;

/// Gram–Schmidt on the first `count`, and 0 for the rest. Unlike a QR, it makes up no direction for one that
/// adds none, which would depend on the order of the samples.
ByPattern orthonormal(const PatternSums& sums, std::size_t count) {
  ByPattern directions;
  for (std::size_t k = 0; k < kMostPatterns; ++k) {
    std::vector<double>& direction = directions[k] = sums[k].totals();
    const double before = std::sqrt(dot(direction, direction));
    for (std::size_t j = 0; j < k; ++j)
      add_multiple(direction, -dot(direction, directions[j]), directions[j]);
    const double length = std::sqrt(dot(direction, direction));
    for (double& value : direction) value *= k < count && length > 1e-8 * before ? 1 / length : 0;
  }
  return directions;
}

/// Over the surveyed features' standardised residuals.
struct Survey {
  PatternSums
      starts;  ///< They are made from the data, so that they follow the samples if those are reordered.
  SampleSums squares;
  std::vector<double> counts;
};

FOLDRANK_HOT void add_to_survey(Survey& survey, const Model& model, const AdaptiveFeatures& features,
                                Places places) {
  const std::span<Pack> residuals = residuals_of(model, features, places);
  const Pack scale = scales_of(features, places);
  const Pack t = scale * Pack::of_each(places, [&](std::size_t i) {
                   return features.effect[i] / features.unscaled_se[i];
                 });
  survey.starts[0].add(residuals, scale * t);
  survey.starts[1].add(residuals, scale);
  survey.starts[2].add(residuals, scale * Pack::made([&](std::size_t k) { return magnitude(t.lanes[k]); }));
  square(residuals);
  survey.squares.add(residuals, scale * scale);

  const std::span<const std::size_t> columns = model.columns();
  const std::span<double> counts = survey.counts;
  for (const std::size_t i : places) {
    if (model.fit().moments().pooled.count[features.rows[i]] == static_cast<double>(columns.size())) continue;
    const auto row = model.matrix().row(features.rows[i]);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (is_missing(row[columns[j]])) --counts[j];
    }
  }
}

/// One round of subspace iteration, since any directions that hold much of the shared noise will serve.
ByPattern find_patterns(const Model& model, const AdaptiveFeatures& features, const Survey& survey,
                        std::size_t count) {
  const ByPattern starts = orthonormal(survey.starts, count);
  PatternSums sums;
  for_each_pack(features.surveyed, [&](Places places) {
    const std::span<const Pack> residuals = residuals_of(model, features, places);
    const Pack scale = scales_of(features, places);
    for (std::size_t k = 0; k < kMostPatterns; ++k)
      sums[k].add(residuals, along(starts[k], residuals) * scale * scale);
  });
  return orthonormal(sums, count);
}

/// By how much each sample's weight exceeds 1.
std::vector<double> extra_weights(const Model& model, const Survey& survey) {
  const std::size_t samples = model.columns().size();
  // The residuals are then subjects' means, whose size follows the number of repeats and not their quality.
  if (model.fit().between_subjects() != nullptr) return std::vector<double>(samples);

  const std::vector<double> squares = survey.squares.totals();
  const Factor& group = model.design().group;
  const auto group_of = [&](std::size_t j) { return group.codes[model.columns()[j]]; };
  std::vector<double> weights(samples);
  std::vector<double> group_weight(group.levels.size());
  std::vector<double> group_freedom(group.levels.size());
  for (std::size_t j = 0; j < samples; ++j) {
    const double freedom = 1 - model.fit().linear_model().leverage(j);
    if (freedom < kLeastFreedom) continue;
    weights[j] = std::sqrt((survey.counts[j] + kFeaturesPerTerm) / (squares[j] / freedom + kFeaturesPerTerm));
    group_weight[group_of(j)] += freedom * weights[j];
    group_freedom[group_of(j)] += freedom;
  }
  return tabulate(samples, [&](std::size_t j) {
    return weights[j] > 0 ? weights[j] * group_freedom[group_of(j)] / group_weight[group_of(j)] - 1 : 0;
  });
}

/// What each feature's residuals are weighed by; each vector has one entry for each sample.
struct Directions {
  ByPattern patterns;
  std::vector<double> extra;
  std::vector<double> pull;  ///< On the effect.
};

FOLDRANK_HOT void add_lessons(ResidualLessons& lessons, const Model& model, const AdaptiveFeatures& features,
                              const Directions& directions, Places places) {
  const auto add = [&](std::vector<double>& column, const Pack& values) {
    for (std::size_t k = 0; k < places.size(); ++k) column[places[k]] += values[k];
  };
  const std::span<Pack> residuals = residuals_of(model, features, places);
  const Pack scale = scales_of(features, places);
  for (std::size_t k = 0; k < kMostPatterns; ++k)
    add(lessons.loadings[k], along(directions.patterns[k], residuals) * scale);
  add(lessons.weighted_effect, along(directions.pull, residuals));
  square(residuals);
  add(lessons.weighted_variance,
      along(directions.extra, residuals) *
          Pack::of_each(places, [&](std::size_t i) { return 1 / features.df[i]; }));
}

}  // namespace

ResidualLessons learn_from_residuals(const Model& model, const AdaptiveFeatures& features) {
  const std::size_t count = std::min({kMostPatterns, static_cast<std::size_t>(model.residual_df() / 2),
                                      features.rows.size() / kFeaturesPerTerm});
  Survey survey{{}, {}, std::vector(model.columns().size(), static_cast<double>(features.surveyed.size()))};
  for_each_pack(features.surveyed, [&](Places places) { add_to_survey(survey, model, features, places); });

  // One step from the fit that is there. For complete values in plain groups it gives the weighted means.
  Directions directions{find_patterns(model, features, survey, count), extra_weights(model, survey),
                        model.fit().linear_model().influences(model.question().contrasts.front())};
  for (std::size_t j = 0; j < directions.pull.size(); ++j) directions.pull[j] *= directions.extra[j];

  ResidualLessons lessons{features.effect, features.variance, count, {}};
  for (std::vector<double>& loadings : lessons.loadings) loadings.resize(features.rows.size());
  for_each_pack(features.varying,
                [&](Places places) { add_lessons(lessons, model, features, directions, places); });
  return lessons;
}

}  // namespace foldrank
