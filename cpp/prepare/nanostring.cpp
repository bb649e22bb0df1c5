#include "prepare/nanostring.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

std::vector<double> geometric_means(const Matrix& values, std::span<const std::size_t> probes) {
  std::vector<double> means(values.columns());
  for (const std::size_t probe : probes) {
    const auto row = values.row(probe);
    for (std::size_t j = 0; j < row.size(); ++j) means[j] += std::log2(std::max(row[j], 1.0));
  }
  for (double& value : means) value = std::exp2(value / static_cast<double>(probes.size()));
  return means;
}

}  // namespace

bool holds_raw_counts(const Matrix& values) {
  const auto is_count = [](double value) {
    return is_missing(value) || (value >= 0 && value == std::floor(value));
  };
  for (std::size_t i = 0; i < values.rows(); ++i) {
    if (!std::ranges::all_of(values.row(i), is_count)) return false;
  }
  return true;
}

ControlScaling scale_to_controls(Matrix& values, std::span<const std::size_t> probes) {
  ControlScaling scaling;
  for (const std::size_t probe : probes) {
    if (probe >= values.rows()) throw std::out_of_range("No such probe");
    if (std::ranges::none_of(values.row(probe), is_missing)) scaling.probes.push_back(probe);
  }
  if (scaling.probes.empty()) return scaling;

  const std::vector<double> levels = geometric_means(values, scaling.probes);
  const double target = mean(levels);
  for (const double level : levels) scaling.factors.push_back(target / level);
  for (std::size_t i = 0; i < values.rows(); ++i) {
    std::ranges::transform(values.row(i), scaling.factors, values.row(i).begin(), std::multiplies{});
  }
  return scaling;
}

}  // namespace foldrank
