#include "methods/log_odds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "base/missing.hpp"
#include "numeric/distributions.hpp"
#include "numeric/exponential.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr double kChangedFraction = 0.01;
// The variance of true log2 fold changes is held between these.
constexpr double kLeastEffectVariance = 0.1 * 0.1;
constexpr double kMostEffectVariance = 4 * 4;

/// At most `count` features with the smallest p-values up to `bar`, smallest first.
std::vector<std::size_t> strongest(std::span<const double> t, std::span<const double> p, std::size_t count,
                                   double bar) {
  std::vector<std::size_t> order;
  const auto key = [&](std::size_t i) { return std::tuple(p[i], -std::abs(t[i]), i); };
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (!(p[i] <= bar)) continue;
    order.push_back(i);
    if (order.size() < 2 * count) continue;
    std::ranges::nth_element(order, order.begin() + count, {}, key);
    bar = p[order[count]];
    order.resize(count);
  }
  std::ranges::sort(order, {}, key);
  order.resize(std::min(count, order.size()));
  return order;
}

/// Of the features that have a p-value.
double largest_df(std::span<const double> df, std::span<const double> p) {
  if (is_level(df)) return df.front();
  double largest = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (df[i] > largest && !is_missing(p[i])) largest = df[i];
  }
  return largest;
}

double typical(std::span<const double> values) {
  return is_level(values) ? values.front() : median(present_values(values));
}

/// The variance of the true effects, in units of the residual variance: what would put the strongest
/// statistics where they are, if they came from the changed features.
double effect_variance(const Effect& effect, const Moderation& moderation, std::span<const double> t,
                       std::span<const double> p) {
  const std::span<const double> df = *moderation.df;
  const auto count = static_cast<double>(count_present(p));
  const double top_df = largest_df(df, p);
  const auto taken = static_cast<std::size_t>(std::ceil(kChangedFraction / 2 * count));
  const double changed = std::max(static_cast<double>(taken) / count, kChangedFraction);
  // A p-value above what chance would give at its place shows no effect, whichever feature has it.
  const auto order = strongest(t, p, taken, static_cast<double>(taken) / count);
  const double scale = typical(*moderation.prior_variance);
  return mean(tabulate(taken, [&](std::size_t place) {
    if (place >= order.size()) return kLeastEffectVariance / scale;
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

std::vector<double> log_odds(const Effect& effect, const Moderation& moderation, std::span<const double> t,
                             std::span<const double> p) {
  const double variance = effect_variance(effect, moderation, t, p);
  const double prior_odds = std::log(kChangedFraction / (1 - kChangedFraction));
  const std::span<const double> df = *moderation.df;
  const std::span<const double> prior_df = *moderation.prior_df;
  const std::span<const double> se = effect.unscaled_se;
  const auto share_of = [=](std::size_t i) { return 1 / (1 + variance / (se[i] * se[i])); };
  const auto odds_from = [=](auto share, auto log_share) {
    auto odds = tabulate(
        t.size(), [=](std::size_t i) { return (t[i] * t[i] + df[i]) / (t[i] * t[i] * share(i) + df[i]); });
    take_logarithms(odds);
    for (std::size_t i = 0; i < odds.size(); ++i) {
      const double known = t[i] * t[i] * (1 - share(i));
      const double estimated = (1 + df[i]) * odds[i];
      odds[i] = prior_odds + ((prior_df[i] > 1e6 ? known : estimated) + log_share(i)) / 2;
    }
    return odds;
  };
  if (is_level(se)) {
    return odds_from([share = share_of(0)](std::size_t) { return share; },
                     [log = std::log(share_of(0))](std::size_t) { return log; });
  }
  auto logs = tabulate(se.size(), share_of);
  take_logarithms(logs);
  return odds_from(share_of, [&](std::size_t i) { return logs[i]; });
}

}  // namespace foldrank
