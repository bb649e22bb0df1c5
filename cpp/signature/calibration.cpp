#include "signature/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "signature/performance.hpp"
#include "survival/kaplan_meier.hpp"
#include "survival/partial_likelihood.hpp"

namespace foldrank {
namespace {

/// A hazard ratio of 20 for one standard deviation. It bounds the fit of a few events in perfect order.
constexpr double kSteepestHazard = 3;

/// Platt's (1999) targets are a little short of 0 and 1, so that groups that lie apart give a finite slope.
RiskScale calibrate_groups(const Outcome& outcome, std::span<const double> scores) {
  const auto in_b = static_cast<double>(std::ranges::count(outcome.event, 1));
  const double in_a = scores.size() - in_b;
  LogisticLikelihood likelihood(tabulate(scores.size(), [&](std::size_t i) {
    return outcome.event[i] != 0 ? (in_b + 1) / (in_b + 2) : 1 / (in_a + 2);
  }));
  std::vector<double> columns(scores.size(), 1);
  columns.insert(columns.end(), scores.begin(), scores.end());
  const std::vector<double> fit = Maximiser().fit(likelihood, columns, {0, 0}).coefficients;
  if (!(fit[1] > 0)) return {.intercept = log_odds_of(outcome)};
  return {.intercept = fit[0], .slope = fit[1]};
}

RiskScale calibrate_times(const Outcome& outcome, std::span<const double> scores, double horizon) {
  const FollowUp follow_up = follow_up_of(outcome);
  PartialLikelihood likelihood(follow_up, Ties::breslow);
  const double slope =
      std::clamp(Maximiser().fit(likelihood, scores, {0}).coefficients[0], 0.0, kSteepestHazard);
  likelihood.move_to(tabulate(scores.size(), [&](std::size_t i) { return slope * scores[i]; }));
  // Breslow's baseline hazard up to a sample's time is its expected events over its risk.
  double hazard = 0.5 / scores.size();
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (follow_up.time[i] <= horizon)
      hazard = std::max(hazard, likelihood.weight()[i] / std::exp(slope * scores[i]));
  }
  return {.intercept = std::log(hazard), .slope = slope, .horizon = horizon};
}

}  // namespace

RiskScale risk_scale(const Outcome& outcome, std::span<const double> scores, std::optional<double> horizon) {
  return outcome.time ? calibrate_times(outcome, scores, horizon.value()) : calibrate_groups(outcome, scores);
}

std::vector<double> probabilities(const RiskScale& calibration, std::span<const double> scores) {
  return tabulate(scores.size(), [&](std::size_t i) {
    const double level = std::exp(calibration.intercept + calibration.slope * scores[i]);
    return calibration.horizon ? -std::expm1(-level) : 1 / (1 + 1 / level);
  });
}

std::vector<CalibrationBin> calibration_bins(const Outcome& outcome, std::span<const double> probability,
                                             std::size_t count, std::optional<double> horizon) {
  const std::vector<double> group = split_evenly(probability, count).group;
  const FollowUp follow_up = follow_up_of(outcome);
  const double until = horizon.value_or(0);
  std::vector<CalibrationBin> bins;
  for (std::size_t bin = 0; bin < count; ++bin) {
    std::vector<std::uint32_t> members;
    for (std::uint32_t i = 0; i < group.size(); ++i) {
      if (group[i] == bin) members.push_back(i);
    }
    if (members.empty()) continue;
    const SurvivalCurve curve = kaplan_meier(subset(follow_up, members));
    const double observed = 1 - curve_at(curve, curve.survival, until);
    if (curve.time.back() < until && observed < 1) continue;
    // Those lost before the horizon tell nothing of it.
    const auto known = std::ranges::count_if(
        members, [&](std::uint32_t i) { return follow_up.event[i] != 0 || follow_up.time[i] >= until; });
    const auto [low, high] = wilson_interval(observed, known);
    bins.push_back({.samples = static_cast<double>(members.size()),
                    .predicted = mean(picked(probability, members)),
                    .observed = observed,
                    .low = low,
                    .high = high});
  }
  return bins;
}

}  // namespace foldrank
