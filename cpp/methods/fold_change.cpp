#include "methods/fold_change.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

using Indices = std::vector<std::size_t>;

/// What rounding leaves of a smearing term of 0, which would rank equal features by the order of the samples.
constexpr double kRounding = 1e-13;

/// log2 of the mean of 2^value, over the chosen values that are present. It cannot overflow.
double log_mean_power(std::span<const double> values, const Indices& chosen) {
  double largest = -HUGE_VAL;
  for (const std::size_t i : chosen) largest = std::max(largest, values[i]);
  Sum powers;
  double count = 0;
  for (const std::size_t i : chosen) {
    if (is_missing(values[i])) continue;
    powers += std::exp2(values[i] - largest);
    ++count;
  }
  return largest + std::log2(powers.value() / count);
}

/// Where a group's informative columns lie among the residuals.
Indices residual_positions(const Model& model, const Indices& group) {
  Indices positions;
  for (const std::size_t column : group) {
    if (std::ranges::binary_search(model.summary().uninformative, column)) continue;
    positions.push_back(std::ranges::lower_bound(model.columns(), column) - model.columns().begin());
  }
  return positions;
}

Scores plain_fold_change(const Model& model) {
  const std::size_t features = model.matrix().rows();
  const auto log_means = [&](const Indices& group) {
    return tabulate(features, [&](std::size_t i) { return log_mean_power(model.matrix().row(i), group); });
  };
  auto a = log_means(model.columns_a());
  auto b = log_means(model.columns_b());
  Scores scores{.score = tabulate(features, [&](std::size_t i) { return b[i] - a[i]; })};
  for (double& value : a) value = std::exp2(value);
  for (double& value : b) value = std::exp2(value);
  scores.details = {{"unloggedMeanA", std::move(a)}, {"unloggedMeanB", std::move(b)}};
  return scores;
}

/// A group's log mean is its mean log plus a term from its residuals (Duan's smearing estimate). Both are
/// defined under any design, and on two plain groups they add up to the published form.
Scores adjusted_fold_change(const Model& model) {
  const Indices in_a = residual_positions(model, model.columns_a());
  const Indices in_b = residual_positions(model, model.columns_b());
  std::vector<double> residuals(model.columns().size());
  const std::vector<double>& effect = model.effect().estimate;
  auto smearing = tabulate(effect.size(), [&](std::size_t i) {
    model.plain_residuals(i, residuals);
    const double difference = log_mean_power(residuals, in_b) - log_mean_power(residuals, in_a);
    return std::abs(difference) <= kRounding ? 0 : difference;
  });
  return {.score = tabulate(effect.size(), [&](std::size_t i) { return effect[i] + smearing[i]; }),
          .details = {{"effect", effect}, {"smearing", std::move(smearing)}}};
}

}  // namespace

Scores score_fold_change(const Scoring& scoring) {
  const Model& model = scoring.model;
  return is_unadjusted(model.design()) ? plain_fold_change(model) : adjusted_fold_change(model);
}

}  // namespace foldrank
