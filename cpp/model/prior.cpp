#include "model/prior.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"
#include "model/robust_prior.hpp"
#include "numeric/distributions.hpp"
#include "numeric/exponential.hpp"
#include "numeric/lowess.hpp"
#include "numeric/memo.hpp"
#include "numeric/ranks.hpp"
#include "numeric/spline.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// The mean and the variance of ln(χ²/df).
double log_chi_mean(double df) { return std::isinf(df) ? 0 : digamma(df / 2) - std::log(df / 2); }
double log_chi_variance(double df) { return trigamma(df / 2); }

/// The df at which ln(χ²/df) has this variance, by Newton's method on 1/trigamma, which is nearly straight.
double df_of_log_chi_variance(double variance) {
  if (!(variance > 0)) return HUGE_VAL;
  if (variance > 1e7) return 2 / std::sqrt(variance);
  if (variance < 1e-6) return 2 / variance;
  double half = 0.5 + 1 / variance;
  for (int round = 0; round <= 50; ++round) {
    const double step = trigamma(half) * (1 - trigamma(half) / variance) / tetragamma(half);
    half += step;
    if (-step / half < 1e-8) break;
  }
  return 2 * half;
}

/// The degrees of freedom that a feature's own variance brings to a prior.
double informative_df(double variance, double df, bool counts_constant) {
  return variance == 0 && !counts_constant ? 0 : df;
}

/// Unbiased estimates of each feature's log variance; missing where there is none.
std::vector<double> log_variances(const Effect& effect, double floor) {
  const std::span<const double> variance = effect.variance;
  const std::span<const double> df = effect.df;
  auto logs = tabulate(df.size(), [=](std::size_t i) { return std::max(variance[i], floor); });
  take_logarithms(logs);
  Memo bias(log_chi_mean);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    const double value = logs[i] - bias(df[i]);
    logs[i] = std::isfinite(value) ? value : kMissing;
  }
  return logs;
}

/// How much more the log variances scatter about `centre`, which took `parameters`, than sampling explains.
double excess_scatter(const Effect& effect, std::vector<double> logs, std::span<const double> centre,
                      double parameters) {
  const auto count = static_cast<double>(count_present(logs));
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = (logs[i] - centre[i]) * (logs[i] - centre[i]);
  const double observed = count > parameters ? mean_of_present(logs) * count / (count - parameters) : 0;
  if (is_level(effect.df)) return observed - log_chi_variance(effect.df[0]);
  Memo sampling_variance(log_chi_variance);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    if (!is_missing(logs[i])) logs[i] = sampling_variance(effect.df[i]);
  }
  return observed - mean_of_present(logs);
}

VariancePrior level_prior(std::size_t features, double variance, double df) {
  return {std::vector(features, variance), std::vector(features, df), df};
}

VariancePrior prior_about(std::vector<double> log_centre, double df) {
  const double bias = log_chi_mean(df);
  for (double& value : log_centre) value += bias;
  exponentiate(log_centre);
  const std::size_t features = log_centre.size();
  return {std::move(log_centre), std::vector(features, df), df};
}

VariancePrior trended_prior(const Effect& effect, std::vector<double> logs, SplineFit trend) {
  const double excess =
      excess_scatter(effect, std::move(logs), trend.fitted, static_cast<double>(trend.parameters));
  return prior_about(std::move(trend.fitted), df_of_log_chi_variance(excess));
}

std::vector<double> finite_variances(const Effect& effect) {
  std::vector<double> variances = *effect.variance;
  std::erase_if(variances, [](double variance) { return !std::isfinite(variance); });
  return variances;
}

/// Variances are raised to a small fraction of their median. That is at most twice their mean, so it seldom
/// needs to be found.
double variance_floor(const Effect& effect) {
  constexpr double kFraction = 1e-5;
  const double bound = 2 * kFraction * mean_of_present(effect.variance);
  if (!any_up_to(effect.variance, bound)) return 0;
  const double middle = median(finite_variances(effect));
  return kFraction * (middle > 0 ? middle : 1);
}

VariancePrior ordinary_prior(const Effect& effect, bool with_trend) {
  const std::size_t features = effect.df.size();
  const double floor = variance_floor(effect);
  std::vector<double> logs = log_variances(effect, floor);
  const std::size_t count = count_present(logs);
  if (count < 2) return level_prior(features, mean(finite_variances(effect)), 0);

  if (with_trend) {
    SplineFit trend = natural_spline(effect.average, logs, 1 + (count >= 3) + (count >= 6) + (count >= 30));
    if (trend.parameters > 1) return trended_prior(effect, std::move(logs), std::move(trend));
  }
  const double centre = mean_of_present(logs);
  const double df =
      df_of_log_chi_variance(excess_scatter(effect, std::move(logs), std::vector(features, centre), 1));
  if (std::isfinite(df)) return level_prior(features, std::exp(centre + log_chi_mean(df)), df);
  std::vector<double> variances = finite_variances(effect);
  for (double& variance : variances) variance = std::max(variance, floor);
  return level_prior(features, mean(variances), df);
}

Effect without_constant(const Effect& effect) {
  std::vector<double> variance = *effect.variance;
  std::vector<double> df = *effect.df;
  for (std::size_t i = 0; i < df.size(); ++i) {
    if (!(variance[i] <= 0)) continue;
    variance[i] = kMissing;
    df[i] = 0;
  }
  return {.variance = std::move(variance), .df = std::move(df), .average = effect.average};
}

}  // namespace

VariancePrior limma_prior(const Effect& effect, PriorOptions options) {
  if (!options.count_constant && any_up_to(effect.variance, 0))
    return limma_prior(without_constant(effect), options);
  VariancePrior prior = ordinary_prior(effect, options.trend);
  if (options.robust) prior = robust_prior(effect, prior, options.trend);
  prior.counts_constant = options.count_constant;
  return prior;
}

VariancePrior ibmt_prior(const Effect& effect) {
  std::vector<double> logs = log_variances(effect, 0);
  std::vector<double> centre = lowess_heights(effect.average, logs, ascending_order(effect.average), 0.3);
  const double excess = excess_scatter(effect, std::move(logs), centre, 0);

  // The authors take the best of 0.1, 0.2, … up to the number of features, so one of two neighbours.
  const auto most = static_cast<double>(count_present(effect.variance));
  const double tenths = std::floor(10 * df_of_log_chi_variance(excess));
  const auto on_grid = [&](double steps) { return std::min(std::max(steps, 1.0) / 10, most); };
  const auto miss = [&](double df) { return std::abs(excess - log_chi_variance(df)); };
  return prior_about(std::move(centre), std::ranges::min(on_grid(tenths), on_grid(tenths + 1), {}, miss));
}

std::vector<double> posterior_variance(const Effect& effect, const VariancePrior& prior) {
  return tabulate(effect.df.size(),
                  [own_df = effect.df.data(), own = effect.variance.data(), typical = prior.variance.data(),
                   typical_df = prior.df.data(), counts_constant = prior.counts_constant](std::size_t i) {
                    const double df = informative_df(own[i], own_df[i], counts_constant);
                    const double mixed = (typical_df[i] * typical[i] + df * own[i]) / (typical_df[i] + df);
                    return std::isinf(typical_df[i]) || (df == 0 && typical_df[i] > 0) ? typical[i] : mixed;
                  });
}

Moderation moderate(const Effect& effect, VariancePrior prior, bool capped) {
  auto own_df = tabulate(effect.df.size(), [&](std::size_t i) {
    return informative_df(effect.variance[i], effect.df[i], prior.counts_constant);
  });
  const double most = capped ? sum(own_df) : HUGE_VAL;
  auto df = tabulate(own_df.size(), [&](std::size_t i) { return std::min(own_df[i] + prior.df[i], most); });
  return {.variance = posterior_variance(effect, prior),
          .df = std::move(df),
          .own_variance = effect.variance,
          .own_df = std::move(own_df),
          .prior_variance = std::move(prior.variance),
          .prior_df = std::move(prior.df)};
}

}  // namespace foldrank
