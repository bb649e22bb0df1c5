#include "prepare/quantile_normalise.hpp"

#include <algorithm>

#include "numeric/ranks.hpp"

namespace foldrank {
namespace {

/// Reads `values` at the place that `position` has in a list of `count`, between neighbours if need be.
double stretched(std::span<const double> values, double position, std::size_t count) {
  const auto last = static_cast<double>(values.size() - 1);
  if (count != values.size())
    position = count == 1 ? last / 2 : position * last / static_cast<double>(count - 1);
  const auto below = static_cast<std::size_t>(position);
  const double fraction = position - static_cast<double>(below);
  return fraction == 0 ? values[below] : (1 - fraction) * values[below] + fraction * values[below + 1];
}

}  // namespace

QuantileTarget QuantileTarget::from(std::span<const double> quantiles) {
  QuantileTarget target(quantiles.size());
  target.add(quantiles);
  return target;
}

std::vector<double> QuantileTarget::quantiles() const {
  std::vector<double> means = totals_;
  for (double& total : means) total /= static_cast<double>(std::max<std::size_t>(samples_, 1));
  return means;
}

void QuantileTarget::add(std::span<const double> sorted) {
  if (sorted.empty()) return;
  const bool complete = sorted.size() == totals_.size();
  for (std::size_t i = 0; i < totals_.size(); ++i) {
    totals_[i] += complete ? sorted[i] : stretched(sorted, static_cast<double>(i), totals_.size());
  }
  ++samples_;
}

double QuantileTarget::at(double midrank, std::size_t present) const {
  return stretched(totals_, midrank, present) / static_cast<double>(samples_);
}

void add_quantiles(QuantileTarget& target, const Matrix& matrix, Slice columns) {
  Sorter sorter;
  std::vector<double> sorted;
  for (std::size_t j = columns.first; j < end_of(columns, matrix.columns()); ++j) {
    const std::vector<double> values = matrix.column(j);
    const auto order = sorter.ascending(values);
    sorted.resize(order.size());
    std::ranges::transform(order, sorted.begin(), [&](std::uint32_t i) { return values[i]; });
    target.add(sorted);
  }
}

void apply_quantiles(const QuantileTarget& target, Matrix& matrix, Slice columns) {
  Sorter sorter;
  for (std::size_t j = columns.first; j < end_of(columns, matrix.columns()); ++j) {
    std::vector<double> values = matrix.column(j);
    const auto order = sorter.ascending(values);
    for_each_tie(values, order, [&](std::size_t begin, std::size_t end) {
      const double value = target.at(static_cast<double>(begin + end - 1) / 2, order.size());
      for (std::size_t i = begin; i < end; ++i) values[order[i]] = value;
    });
    matrix.set_column(j, values);
  }
}

}  // namespace foldrank
