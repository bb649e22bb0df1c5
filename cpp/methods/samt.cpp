#include "methods/samt.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "methods/t_test.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kFewestForSearch = 500;
constexpr double kLevelWithoutSearch = 0.05;
constexpr int kBins = 100;
constexpr double kBinStep = 0.01;
constexpr int kCandidates = 21;
constexpr double kCandidateStep = 0.05;

/// The features that can be scored, in ascending order of standard error.
struct Sorted {
  std::vector<double> se;
  std::vector<double> effect;

  std::size_t count_up_to(double limit) const { return std::ranges::upper_bound(se, limit) - se.begin(); }
};

Sorted sort_by_error(const Effect& effect, std::span<const double> se) {
  Sorted sorted;
  for (const std::uint32_t i : ascending_order(se)) {
    if (is_missing(effect.estimate[i])) continue;
    sorted.se.push_back(se[i]);
    sorted.effect.push_back(effect.estimate[i]);
  }
  return sorted;
}

/// Where the percentile bins of the non-zero standard errors begin and end. No bin is empty.
std::vector<std::size_t> bin_bounds(const Sorted& sorted) {
  std::vector<std::size_t> bounds{sorted.count_up_to(0)};
  for (int i = 1; i <= kBins; ++i) {
    const double edge = sorted_quantile(sorted.se, i * kBinStep);
    const std::size_t end = sorted.count_up_to(edge);
    if (edge > sorted.se.front() && end > bounds.back()) bounds.push_back(end);
  }
  return bounds;
}

/// The coefficient of variation, across bins, of the scores' spread.
double unevenness(const Sorted& sorted, std::span<const std::size_t> bounds, double fudge) {
  auto scores =
      tabulate(sorted.se.size(), [&](std::size_t i) { return sorted.effect[i] / (sorted.se[i] + fudge); });
  const auto spreads = tabulate(bounds.size() - 1, [&](std::size_t bin) {
    return median_absolute_deviation(std::span(scores).subspan(bounds[bin], bounds[bin + 1] - bounds[bin]));
  });
  return std::sqrt(variance(spreads)) / mean(spreads);
}

struct Fudge {
  double value;
  double level;  ///< Which quantile of the standard errors it is.
};

/// The s₀ that makes the spread of the scores depend least on the standard error.
Fudge choose_fudge(const Sorted& sorted) {
  if (sorted.se.size() < kFewestForSearch) {
    return {sorted_quantile(sorted.se, kLevelWithoutSearch), kLevelWithoutSearch};
  }
  const auto bounds = bin_bounds(sorted);
  double best_level = 0;
  double least = HUGE_VAL;
  for (int i = 0; i < kCandidates; ++i) {
    const double level = i * kCandidateStep;
    const double found = unevenness(sorted, bounds, i == 0 ? 0 : sorted_quantile(sorted.se, level));
    if (found < least) {
      least = found;
      best_level = level;
    }
  }
  // As in samr, the level is chosen among all the standard errors but read among those that are not 0.
  const auto positive = std::span(sorted.se).subspan(bounds.front());
  return {positive.empty() ? 0 : sorted_quantile(positive, best_level), best_level};
}

}  // namespace

Scores score_samt(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  const auto se = standard_errors(effect, effect.variance);
  const Fudge fudge = choose_fudge(sort_by_error(effect, settle_ties(se)));
  Scores scores;
  scores.score =
      tabulate(se.size(), [&](std::size_t i) { return effect.estimate[i] / (se[i] + fudge.value); });
  if (scoring.ranking_only) return scores;
  scores.details = {{"se", se}};
  scores.parameters = {{"s0", fudge.value}, {"s0Quantile", fudge.level}};
  return scores;
}

}  // namespace foldrank
