// Equation numbers are those of the paper.

#include "methods/dfc.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/missing.hpp"
#include "methods/dfc_null.hpp"
#include "methods/dfc_selection.hpp"
#include "methods/t_test.hpp"
#include "numeric/ranks.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr std::ptrdiff_t kFewestFeatures = 200;

/// The total variance is that left by the design without the difference between A and B. For two plain
/// groups it is the variance of all the values.
DfcPoint locate(const Effect& effect, std::size_t i) {
  const double residual = effect.variance[i] * effect.df[i];
  const double between = effect.estimate[i] / effect.unscaled_se[i];
  return {.mu = (effect.mean_a[i] + effect.mean_b[i]) / 2,
          .difference = effect.estimate[i],
          .log_variance = std::log2((residual + between * between) / (effect.df[i] + 1)),
          .log_residual_variance = std::log2(residual / (effect.df[i] + 1))};
}

struct StandardError {
  double value;
  double df;
};

/// Equations 4, 14 and 15: each group's variance gains one imaginary sample that has the null variance.
StandardError separate_error(const Effect& effect, std::size_t i, double null_variance) {
  const auto of_mean = [&](double variance, double count) {
    return ((count - 1) * variance + null_variance) / (count * count);
  };
  const double a = of_mean(effect.variance_a[i], effect.count_a[i]);
  const double b = of_mean(effect.variance_b[i], effect.count_b[i]);
  return {std::sqrt(a + b), welch_df(effect, i, a, b)};
}

/// The same two imaginary samples, added to the model's one residual variance.
StandardError pooled_error(const Effect& effect, std::size_t i, double null_variance) {
  const double df = effect.df[i];
  return {effect.unscaled_se[i] * std::sqrt((df * effect.variance[i] + 2 * null_variance) / (df + 2)), df};
}

bool has_two_plain_groups(const Model& model) {
  return model.groups() && is_unadjusted(model.design()) &&
         model.columns().size() == model.columns_a().size() + model.columns_b().size();
}

std::vector<DfcTerms> gather_terms(const Model& model, std::span<const DfcPoint> points,
                                   const DfcNull& null) {
  const Effect& effect = model.effect();
  const bool plain = has_two_plain_groups(model);
  std::vector<DfcTerms> terms;
  terms.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double threshold = null.log_variance_threshold(points[i].mu);
    const bool separate = plain && effect.count_a[i] > 1 && effect.count_b[i] > 1;
    const auto [se, df] = (separate ? separate_error : pooled_error)(effect, i, std::exp2(threshold));
    terms.push_back({.difference = points[i].difference,
                     .log_variance_threshold = threshold,
                     .null_spread = null.spread(points[i].mu),
                     .se = se,
                     .df = df,
                     .is_null = points[i].log_variance < threshold});
  }
  return terms;
}

/// By |Z|, but with every null feature after all the others.
std::vector<double> ranks_with_filter(std::span<const double> z, std::span<const DfcTerms> terms) {
  auto strength = midranks(tabulate(z.size(), [&](std::size_t i) { return std::abs(z[i]); }));
  for (std::size_t i = 0; i < z.size(); ++i)
    strength[i] -= terms[i].is_null ? static_cast<double>(z.size()) : 0;
  return ranks_from_strongest(strength);
}

/// One field of each feature's record, missing where the feature has no score.
template <class Record, class Field>
std::vector<double> column(const Scores& scores, const std::vector<Record>& records, Field field) {
  return tabulate(records.size(), [&](std::size_t i) {
    return is_missing(scores.score[i]) ? kMissing : static_cast<double>(std::invoke(field, records[i]));
  });
}

void explain(Scores& scores, const std::vector<DfcPoint>& points, const std::vector<DfcTerms>& terms,
             const DfcOptions& options) {
  const auto verdicts = select_by_dfc(terms, options);
  scores.details = {
      {"effect", column(scores, points, &DfcPoint::difference)},
      {"mu", column(scores, points, &DfcPoint::mu)},
      {"logVariance", column(scores, points, &DfcPoint::log_variance)},
      {"logVarianceThreshold", column(scores, terms, &DfcTerms::log_variance_threshold)},
      {"nullVariance",
       column(scores, terms, [](const DfcTerms& of) { return std::exp2(of.log_variance_threshold); })},
      {"isNull", column(scores, terms, &DfcTerms::is_null)},
      {"nullSpread", column(scores, terms, &DfcTerms::null_spread)},
      {"se", column(scores, terms, &DfcTerms::se)},
      {"df", column(scores, terms, &DfcTerms::df)},
      {"delta1", column(scores, verdicts, &DfcVerdict::delta1)},
      {"delta2", column(scores, verdicts, &DfcVerdict::delta2)},
      {"power", column(scores, verdicts, &DfcVerdict::power)},
      {"pThreshold", column(scores, verdicts, &DfcVerdict::p_threshold)},
      {"selected", tabulate(verdicts.size(), [&](std::size_t i) { return verdicts[i].selected ? 1 : 0; })}};
  scores.parameters = {
      {"alpha", options.alpha},
      {"beta", options.beta},
      {"selected", static_cast<double>(std::ranges::count_if(verdicts, &DfcVerdict::selected))}};
}

}  // namespace

Scores score_dfc(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  std::vector<DfcPoint> points(effect.estimate.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = locate(effect, i);
  const DfcNull null = fit_dfc_null(points);
  const auto terms = gather_terms(scoring.model, points, null);

  Scores scores;
  scores.score = tabulate(terms.size(), [&](std::size_t i) {  // Equation 5
    return terms[i].difference /
           std::sqrt(terms[i].se * terms[i].se + terms[i].null_spread * terms[i].null_spread);
  });
  if (scoring.options.dfc.variance_filter) scores.rank = ranks_with_filter(scores.score, terms);
  if (scoring.ranking_only) return scores;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!is_missing(points[i].log_variance) && is_missing(terms[i].null_spread)) {
      mark_unscored(scores, i,
                    "No feature falls below the variance threshold, so the null spread is unknown.");
    }
  }
  explain(scores, points, terms, scoring.options.dfc);
  scores.parameters.emplace_back("slices", null.slices);
  return scores;
}

Obstacle dfc_obstacle(const Model& model) {
  if (Obstacle obstacle = needs_replicates(model)) return obstacle;
  const Effect& effect = model.effect();
  std::ptrdiff_t varying = 0;
  for (std::size_t i = 0; i < effect.estimate.size(); ++i)
    varying += effect.variance[i] > 0 && !is_missing(effect.estimate[i]);
  if (varying >= kFewestFeatures) return std::nullopt;
  return "DFC learns its null distribution from the features, and needs " + std::to_string(kFewestFeatures) +
         " that vary within the groups. These data have " + std::to_string(varying) + ".";
}

}  // namespace foldrank
