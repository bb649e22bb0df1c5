#include "prepare/nanostring.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "base/missing.hpp"
#include "prepare/background.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

bool holds_raw_counts(const Matrix& values) {
  const auto is_count = [](double value) {
    return is_missing(value) || (value >= 0 && value == std::floor(value));
  };
  for (std::size_t i = 0; i < values.rows(); ++i) {
    if (!std::ranges::all_of(values.row(i), is_count)) return false;
  }
  return true;
}

std::vector<std::size_t> complete_rows(const Matrix& values, std::span<const std::size_t> rows) {
  require_rows(values, rows);
  std::vector<std::size_t> complete(rows.begin(), rows.end());
  std::erase_if(complete, [&](std::size_t row) { return std::ranges::any_of(values.row(row), is_missing); });
  return complete;
}

std::vector<double> control_levels(const Matrix& values, std::span<const std::size_t> probes,
                                   std::span<const std::size_t> negatives) {
  require_rows(values, probes);
  const std::vector<double> background = lane_backgrounds(values, negatives).mean;
  std::vector<double> means(values.columns());
  for (const std::size_t probe : probes) {
    const auto row = values.row(probe);
    for (std::size_t j = 0; j < row.size(); ++j) means[j] += std::log2(net_count(row[j], background[j]));
  }
  for (double& value : means) value = std::exp2(value / static_cast<double>(probes.size()));
  return means;
}

std::vector<double> scale_lanes(Matrix& values, std::span<const double> levels, double target) {
  if (levels.size() != values.columns()) throw std::invalid_argument("The levels do not fit the lanes");
  std::vector<double> factors;
  for (const double level : levels) factors.push_back(target / level);
  for (std::size_t i = 0; i < values.rows(); ++i) {
    std::ranges::transform(values.row(i), factors, values.row(i).begin(), std::multiplies{});
  }
  return factors;
}

}  // namespace foldrank
