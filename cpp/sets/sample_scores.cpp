#include "sets/sample_scores.hpp"

#include <algorithm>
#include <cmath>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/ranks.hpp"

namespace foldrank {
namespace {

/// All 0 for a missing gene.
struct Step {
  double weight = 0;
  double height = 0;  ///< How many genes the walk has yet to pass when it reaches this one, itself included.
};

/// GSVA rounds midranks down, and walks tied genes in their given order.
FOLDRANK_HOT std::vector<Step> steps_of(std::span<const double> values,
                                        std::span<const std::uint32_t> ascending) {
  std::vector<Step> steps(values.size());
  for_each_tie(values, ascending, [&](std::size_t begin, std::size_t end) {
    const std::size_t rank = (begin + end + 1) / 2;
    const double weight = std::sqrt(std::sqrt(static_cast<double>(rank)));
    for (std::size_t i = begin; i < end; ++i)
      steps[ascending[i]] = {weight, static_cast<double>(end - (i - begin))};
  });
  return steps;
}

/// The area under the running sum.
FOLDRANK_HOT double area(std::span<const Step> steps, std::span<const std::uint32_t> genes, double present) {
  double size = 0;
  double weights = 0;
  double heights = 0;
  double products = 0;
  for (const std::uint32_t gene : genes) {
    const auto [weight, height] = steps[gene];
    size += weight > 0;
    weights += weight;
    heights += height;
    products += weight * height;
  }
  if (size == 0 || size == present) return kMissing;
  return products / weights - (present * (present + 1) / 2 - heights) / (present - size);
}

}  // namespace

Steps<Matrix> sample_scores(const Matrix& values, GeneSets sets) {
  Matrix scores(sets.count(), values.columns());
  Sorter sorter;
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (std::size_t sample = 0; sample < values.columns(); ++sample) {
    const std::vector<double> column = of_background(sets, values.column(sample));
    const auto ascending = sorter.ascending(column);
    const std::vector<Step> steps = steps_of(column, ascending);
    for (std::size_t set = 0; set < sets.count(); ++set) {
      const double score = scores.row(set)[sample] =
          area(steps, sets[set], static_cast<double>(ascending.size()));
      lowest = std::fmin(lowest, score);
      highest = std::fmax(highest, score);
    }
    co_yield share_done(sample, values.columns());
  }
  const double range = highest > lowest ? highest - lowest : 1;
  for (std::size_t set = 0; set < sets.count(); ++set) {
    for (double& score : scores.row(set)) score /= range;
  }
  co_return scores;
}

}  // namespace foldrank
