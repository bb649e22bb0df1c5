#include "model/robust_prior.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/missing.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lowess.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

// The shares of the log variances that are winsorised.
constexpr double kLowTail = 0.05;
constexpr double kHighTail = 0.1;
constexpr std::size_t kFewestFeatures = 10;

struct Spread {
  double mean;
  double variance;
};

Spread winsorised(std::vector<double> values) {
  const double low = quantile_in_place(values, kLowTail);
  const double high = quantile_in_place(values, 1 - kHighTail);
  for (double& value : values) value = std::clamp(value, low, high);
  return {mean(values), variance(values)};
}

/// What winsorised() tends to, for the logarithm of F(df, prior_df).
Spread winsorised_log_f(double df, double prior_df) {
  const double low = std::log(f_lower_quantile(kLowTail, df, prior_df));
  const double high = std::log(f_upper_quantile(kHighTail, df, prior_df));
  const auto expected = [&](auto of) {
    const auto weighted = [&](double z) {
      return of(z) * std::exp(z) * f_density(std::exp(z), df, prior_df);
    };
    return kLowTail * of(low) + kHighTail * of(high) +
           boost::math::quadrature::gauss<double, 30>::integrate(weighted, low, high);
  };
  const double centre = expected([](double z) { return z; });
  return {centre, expected([&](double z) { return (z - centre) * (z - centre); })};
}

/// The prior df, no less than `least`, that gives this winsorised variance.
double matching_prior_df(double observed, double df, double least) {
  // Solved for d0/(1 + d0), which is 1 at infinity.
  const auto excess = [&](double share) {
    return std::log(observed / winsorised_log_f(df, share / (1 - share)).variance);
  };
  const double start = least / (1 + least);
  if (!(excess(start) < 0)) return least;
  std::uintmax_t steps = 100;
  const double share = boost::math::tools::toms748_solve(excess, start, 1.0,
                                                         boost::math::tools::eps_tolerance<double>(45), steps)
                           .first;
  return share / (1 - share);
}

/// The variance ratio that is as extreme on `to` degrees of freedom as `ratio` is on `from`.
double with_df(double ratio, double from, double to, double prior_df) {
  if (from == to) return ratio;
  const double upper = f_upper_tail(ratio, from, prior_df);
  const double tail = upper < 0.5 ? upper : f_upper_tail(1 / ratio, prior_df, from);
  if (tail < std::numeric_limits<double>::min()) return ratio;
  return upper < 0.5 ? f_upper_quantile(tail, to, prior_df) : f_lower_quantile(tail, to, prior_df);
}

/// Log variances, all brought to the same degrees of freedom; missing where there is no variance.
std::vector<double> comparable_logs(const Effect& effect, const VariancePrior& ordinary, double df,
                                    double floor) {
  return tabulate(effect.df.size(), [&](std::size_t i) {
    if (is_missing(effect.variance[i])) return kMissing;
    const double ratio = std::max(effect.variance[i], floor) / ordinary.variance[i];
    return std::log(ordinary.variance[i] * with_df(ratio, effect.df[i], df, ordinary.common_df));
  });
}

/// The prior df under which the largest ratio would be about the median.
double outlier_df(double largest, double df, double prior_df) {
  for (int round = 0; round < 2; ++round) {
    prior_df *= -std::numbers::ln2 / f_log_upper_tail(largest, df, prior_df);
  }
  return prior_df;
}

/// Each feature's prior df: less than `prior_df` as far as its variance ratio is larger than its rank allows.
std::vector<double> feature_prior_dfs(std::span<const double> ratios, double df, double prior_df) {
  std::vector<double> dfs(ratios.size(), prior_df);
  auto order = ascending_order(ratios);
  std::ranges::reverse(order);
  const std::vector<double> ranks = midranks(ratios);
  const auto count = static_cast<double>(order.size());
  const bool finite = std::isfinite(prior_df);
  const double for_typical = finite ? prior_df : count * df;
  const double for_outlier = finite ? outlier_df(ratios[order[0]], df, prior_df) : 0;

  double total = 0;
  double least_mean = HUGE_VAL;
  std::size_t levelled = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const auto i = order[place];
    const double typical = f_upper_tail(ratios[i], df, prior_df) * count / (count - ranks[i] + 0.5);
    if (typical < 1) dfs[i] = typical * for_typical + (1 - typical) * for_outlier;
    total += dfs[i];
    if (finite && total / static_cast<double>(place + 1) < least_mean) {
      levelled = place + 1;
      least_mean = total / static_cast<double>(levelled);
    }
  }
  // A larger variance never gets more prior df than a smaller one.
  double most = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    most = std::max(most, place < levelled ? least_mean : dfs[order[place]]);
    dfs[order[place]] = most;
  }
  return dfs;
}

}  // namespace

VariancePrior robust_prior(const Effect& effect, const VariancePrior& ordinary, bool trend) {
  std::vector<double> variances = present_values(effect.variance);
  const double middle = median_in_place(variances);
  if (variances.size() < kFewestFeatures || middle == 0) return ordinary;
  const std::size_t features = effect.df.size();
  const double df = std::ranges::max(effect.df);
  const std::vector<double> logs = comparable_logs(effect, ordinary, df, 1e-12 * middle);

  // Without a trend, the winsorised mean below is the whole of the centre.
  const Polyline curve = trend ? lowess(effect.average, logs, 0.4, 3) : Polyline{{0}, {0}};
  const auto centre = tabulate(features, [&](std::size_t i) { return curve.at(effect.average[i]); });
  const Spread observed =
      winsorised(present_values(tabulate(features, [&](std::size_t i) { return logs[i] - centre[i]; })));

  double prior_df = HUGE_VAL;
  if (observed.variance > winsorised_log_f(df, HUGE_VAL).variance) {
    if (std::isinf(ordinary.common_df)) return ordinary;
    prior_df = matching_prior_df(observed.variance, df, ordinary.common_df);
  }
  const double shift = observed.mean - winsorised_log_f(df, prior_df).mean;
  const auto ratios =
      tabulate(features, [&](std::size_t i) { return std::exp(logs[i] - centre[i] - shift); });
  return {.variance = tabulate(features, [&](std::size_t i) { return std::exp(centre[i] + shift); }),
          .df = feature_prior_dfs(ratios, df, prior_df),
          .common_df = prior_df};
}

}  // namespace foldrank
