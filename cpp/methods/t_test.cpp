#include "methods/t_test.hpp"

#include <cmath>
#include <utility>

#include "numeric/t_tails.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {

Scores t_scores(const Scoring& scoring, std::span<const double> estimate, std::span<const double> se,
                const SharedColumn& df) {
  Scores scores;
  scores.score = tabulate(estimate.size(), [&](std::size_t i) { return estimate[i] / se[i]; });
  if (scoring.ranking_only) return scores;
  scores.p = t_two_sided_ps(scores.score, *df);
  add_term(scores, "df", df);
  return scores;
}

std::vector<double> standard_errors(const Effect& effect, std::span<const double> variance) {
  return tabulate(variance.size(),
                  [&](std::size_t i) { return effect.unscaled_se[i] * std::sqrt(variance[i]); });
}

double welch_df(const Effect& effect, std::size_t feature, double a, double b) {
  return (a + b) * (a + b) / (a * a / (effect.count_a[feature] - 1) + b * b / (effect.count_b[feature] - 1));
}

Scores score_student(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  return t_scores(scoring, effect.estimate, standard_errors(effect, effect.variance), effect.df);
}

Scores score_welch(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  const std::size_t features = effect.estimate.size();
  std::vector<double> se(features);
  std::vector<double> df(features);
  for (std::size_t i = 0; i < features; ++i) {
    const double a = effect.variance_a[i] / effect.count_a[i];
    const double b = effect.variance_b[i] / effect.count_b[i];
    se[i] = std::sqrt(a + b);
    df[i] = a + b == 0 ? effect.count_a[i] + effect.count_b[i] - 2 : welch_df(effect, i, a, b);
  }
  Scores scores = t_scores(scoring, effect.estimate, se, std::move(df));
  if (scoring.ranking_only) return scores;
  for (std::size_t i = 0; i < features; ++i) {
    if (effect.count_a[i] * effect.count_b[i] > 0 && (effect.count_a[i] == 1 || effect.count_b[i] == 1)) {
      mark_unscored(scores, i, "It has only one value in a group.");
    }
  }
  return scores;
}

Obstacle welch_obstacle(const Model& model) {
  if (Obstacle obstacle = needs_two_groups(model)) return obstacle;
  if (!is_unadjusted(model.design())) return "Welch’s t cannot allow for pairs, batches or covariates.";
  if (model.columns_a().size() < 2 || model.columns_b().size() < 2) {
    return "Welch’s t needs at least two samples in each group.";
  }
  return std::nullopt;
}

}  // namespace foldrank
