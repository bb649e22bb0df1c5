#include "methods/log_odds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/missing.hpp"
#include "numeric/distributions.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr double kChangedFraction = 0.01;
// The variance of true log2 fold changes is held between these.
constexpr double kLeastEffectVariance = 0.1 * 0.1;
constexpr double kMostEffectVariance = 4 * 4;

/// The variance of the true effects, in units of the residual variance: what would put the strongest
/// statistics where they are, if they came from the changed features.
double effect_variance(const Effect& effect, const VariancePrior& prior, std::span<const double> t,
                       std::span<const double> df, std::span<const double> p) {
  std::vector<std::size_t> order;
  double top_df = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (is_missing(p[i])) continue;
    order.push_back(i);
    top_df = std::max(top_df, df[i]);
  }
  const auto count = static_cast<double>(order.size());
  const auto taken = static_cast<std::size_t>(std::ceil(kChangedFraction / 2 * count));
  const double changed = std::max(static_cast<double>(taken) / count, kChangedFraction);
  std::ranges::partial_sort(order, order.begin() + taken, {},
                            [&](std::size_t i) { return std::pair(p[i], -std::abs(t[i])); });

  const double scale = median(present_values(prior.variance));
  return mean(tabulate(taken, [&](std::size_t place) {
    const std::size_t i = order[place];
    const double target = ((static_cast<double>(place) + 0.5) / count - (1 - changed) * p[i]) / changed;
    double estimate = 0;
    if (target > p[i]) {
      const bool rescale = df[i] < top_df && p[i] > std::numeric_limits<double>::min();
      const double ratio =
          (rescale ? t_upper_quantile(p[i] / 2, top_df) : t[i]) / t_upper_quantile(target / 2, top_df);
      estimate = effect.unscaled_se[i] * effect.unscaled_se[i] * (ratio * ratio - 1);
    }
    return std::clamp(estimate, kLeastEffectVariance / scale, kMostEffectVariance / scale);
  }));
}

}  // namespace

std::vector<double> log_odds(const Effect& effect, const VariancePrior& prior, std::span<const double> t,
                             std::span<const double> df, std::span<const double> p) {
  const double variance = effect_variance(effect, prior, t, df, p);
  const double prior_odds = std::log(kChangedFraction / (1 - kChangedFraction));
  return tabulate(t.size(), [&](std::size_t i) {
    const double ratio = 1 + variance / (effect.unscaled_se[i] * effect.unscaled_se[i]);
    const double square = t[i] * t[i];
    const double evidence = prior.df[i] > 1e6
                                ? square * (1 - 1 / ratio)
                                : (1 + df[i]) * std::log((square + df[i]) / (square / ratio + df[i]));
    return prior_odds + (evidence - std::log(ratio)) / 2;
  });
}

}  // namespace foldrank
