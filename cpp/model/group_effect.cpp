#include "model/group_effect.hpp"

#include <cmath>

#include "base/hot.hpp"
#include "base/missing.hpp"

namespace foldrank {
namespace {

struct Side {
  double share = 0;  ///< The total of its weights in the contrast.
  double total = 0;
  double count = 0;
  double unscaled_variance = 0;
  double variance = kMissing;

  void add(const GroupSummary& group, double size, double weight) {
    variance = share == 0 && group.count > 1 ? group.squares / (group.count - 1) : kMissing;
    share += size;
    total += size * group.mean;
    count += group.count;
    unscaled_variance += size * size / (weight * group.count);
  }
};

FOLDRANK_HOT void record(Effect& effect, std::size_t feature, std::span<const GroupSummary> groups,
                         std::span<const double> weights, const Contrast& contrast) {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double df = 0;
  Side a;
  Side b;
  for (std::size_t level = 0; level < groups.size(); ++level) {
    const GroupSummary& group = groups[level];
    if (contrast[level] != 0)
      (contrast[level] < 0 ? a : b).add(group, std::abs(contrast[level]), weights[level]);
    if (group.count == 0) continue;
    count += group.count;
    sum += group.count * group.mean;
    squares += weights[level] * group.squares;
    df += group.count - 1;
  }
  const double average = count > 0 ? sum / count : kMissing;
  const double estimate = b.total - a.total;
  effect.estimate[feature] = estimate;
  effect.unscaled_se[feature] =
      is_missing(estimate) ? kMissing : std::sqrt(a.unscaled_variance + b.unscaled_variance);
  effect.variance[feature] = df > 0 ? squares / df : kMissing;
  effect.df[feature] = df;
  effect.average[feature] = average;
  effect.mean_a[feature] = a.share > 0 ? a.total / a.share : average;
  effect.mean_b[feature] = b.share > 0 ? b.total / b.share : average;
  effect.variance_a[feature] = a.variance;
  effect.variance_b[feature] = b.variance;
  effect.count_a[feature] = a.share > 0 ? a.count : count;
  effect.count_b[feature] = b.share > 0 ? b.count : count;
}

}  // namespace

Effect group_effect(const GroupMoments& moments, std::size_t features, const Design& design,
                    const Contrast& contrast) {
  std::vector<double> weights(design.group.levels.size(), 1);
  if (design.weights) {
    for (const std::size_t column : columns_with_level(design.group))
      weights[design.group.codes[column]] = (*design.weights)[column];
  }
  const std::vector<double> blank(features);
  Effect effect{blank, blank, blank, blank, blank, blank, blank, blank, blank, blank, blank};
  for (std::size_t i = 0; i < features; ++i) record(effect, i, moments.of(i), weights, contrast);
  return effect;
}

}  // namespace foldrank
