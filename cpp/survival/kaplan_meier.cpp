#include "survival/kaplan_meier.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "numeric/distributions.hpp"
#include "numeric/dot.hpp"
#include "numeric/least_squares.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// Where a curve first falls to a half. If it rests at exactly a half, the middle of that stretch.
double time_of_half(std::span<const double> time, std::span<const double> curve) {
  constexpr double kRounding = 1.5e-8;
  const auto first_below = [&](double level) {
    return static_cast<std::size_t>(std::ranges::find_if(curve, [&](double s) { return s < level; }) -
                                    curve.begin());
  };
  const std::size_t reaches = first_below(0.5 + kRounding);
  const std::size_t passes = first_below(0.5 - kRounding);
  if (reaches == curve.size()) return kMissing;
  return passes == curve.size() ? time[reaches] : (time[reaches] + time[passes]) / 2;
}

LogRankTest log_rank(const FollowUp& follow_up, std::span<const double> group, std::size_t groups) {
  const RiskSets sets = risk_sets(follow_up);
  std::vector<double> at_risk(groups);
  std::vector<double> excess(groups);
  std::vector<double> covariance(groups * groups);
  for (const RiskSets::Step& step : sets.steps) {
    for (std::uint32_t place = step.begin; place < step.end; ++place) {
      const auto g = static_cast<std::size_t>(group[sets.order[place]]);
      ++at_risk[g];
      excess[g] += follow_up.event[sets.order[place]];
    }
    const double all = step.end;
    add_multiple(excess, -(step.events / all), at_risk);
    if (step.events == 0 || step.events == step.end) continue;
    const double spread = step.events * (all - step.events) / (all - 1);
    for (std::size_t g = 0; g < groups; ++g) {
      for (std::size_t h = 0; h < groups; ++h)
        covariance[g * groups + h] += spread * at_risk[g] / all * ((g == h ? 1 : 0) - at_risk[h] / all);
    }
  }
  // The excesses sum to 0, so one group says nothing new.
  std::vector<std::size_t> compared;
  for (std::size_t g = 0; g < groups; ++g) {
    if (covariance[g * groups + g] > 0) compared.push_back(g);
  }
  if (compared.size() < 2) return {};
  compared.pop_back();
  std::vector<double> columns;
  std::vector<double> scores;
  for (const std::size_t g : compared) {
    scores.push_back(excess[g]);
    for (const std::size_t h : compared) columns.push_back(covariance[g * groups + h]);
  }
  const double chi_squared = dot(scores, least_squares(columns, scores));
  const auto df = static_cast<double>(compared.size());
  return {.chi_squared = chi_squared, .df = df, .p = f_upper_tail(chi_squared / df, df, INFINITY)};
}

}  // namespace

SurvivalCurve kaplan_meier(const FollowUp& follow_up) {
  const RiskSets sets = risk_sets(follow_up);
  const double z = normal_quantile(0.975);
  SurvivalCurve curve;
  double survival = 1;
  double log_variance = 0;
  for (const RiskSets::Step& step : std::views::reverse(sets.steps)) {
    const double at_risk = step.end;
    survival *= (at_risk - step.events) / at_risk;
    log_variance += step.events / (at_risk * (at_risk - step.events));
    const double factor = std::exp(z * std::sqrt(log_variance));
    curve.time.push_back(follow_up.time[sets.order[step.begin]]);
    curve.at_risk.push_back(at_risk);
    curve.events.push_back(step.events);
    curve.censored.push_back(step.end - step.begin - step.events);
    curve.survival.push_back(survival);
    curve.low.push_back(survival > 0 ? survival / factor : kMissing);
    curve.high.push_back(survival > 0 ? std::min(1.0, survival * factor) : kMissing);
  }
  curve.median = time_of_half(curve.time, curve.survival);
  curve.median_low = time_of_half(curve.time, curve.low);
  curve.median_high = time_of_half(curve.time, curve.high);
  return curve;
}

double curve_at(const SurvivalCurve& curve, std::span<const double> column, double time) {
  const auto passed = std::ranges::upper_bound(curve.time, time) - curve.time.begin();
  return passed == 0 ? 1 : column[passed - 1];
}

SurvivalByGroup survival_by_group(const FollowUp& follow_up, std::span<const double> group,
                                  std::size_t groups) {
  const std::vector<std::uint32_t> samples = followed_with(follow_up, group);
  std::vector<std::vector<std::uint32_t>> members(groups);
  for (const std::uint32_t i : samples) members.at(static_cast<std::size_t>(group[i])).push_back(i);
  SurvivalByGroup result{.curves = {},
                         .log_rank = log_rank(subset(follow_up, samples), picked(group, samples), groups)};
  for (const auto& some : members) result.curves.push_back(kaplan_meier(subset(follow_up, some)));
  return result;
}

Split split_evenly(std::span<const double> values, std::size_t groups) {
  std::vector<double> present = present_values(values);
  Split split;
  for (std::size_t k = 1; k < groups; ++k)
    split.cuts.push_back(quantile_in_place(present, static_cast<double>(k) / groups));
  for (const double value : values) {
    const auto below = std::ranges::count_if(split.cuts, [&](double cut) { return cut < value; });
    split.group.push_back(is_missing(value) ? kMissing : static_cast<double>(below));
  }
  return split;
}

}  // namespace foldrank
