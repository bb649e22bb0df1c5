#include "affy/dfw.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kScale = 0.01;

/// Tukey weights that total 1, and fall to 0 for the probe whose spread is least like the others'.
std::vector<double> probe_weights(const std::vector<double>& spreads) {
  const double centre = median(spreads);
  const auto [least, most] = std::ranges::minmax(spreads);
  const double furthest = std::max(centre - least, most - centre);
  std::vector<double> weights(spreads.size());
  if (furthest > 0) {
    std::ranges::transform(spreads, weights.begin(), [&](double spread) {
      const double distance = (spread - centre) / furthest;
      return (1 - distance * distance) * (1 - distance * distance);
    });
  }
  // Two probes are always equally extreme, whatever rounding says, and then neither can be preferred.
  if (weights.size() <= 2 || sum(weights) == 0) std::ranges::fill(weights, 1);
  const double total = sum(weights);
  for (double& weight : weights) weight /= total;
  return weights;
}

}  // namespace

void summarise_dfw(std::span<const double> probes, std::span<double> expression) {
  const std::size_t arrays = expression.size();
  std::vector<double> ranges(probes.size() / arrays);
  std::vector<double> deviations(ranges.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto probe = probes.subspan(i * arrays, arrays);
    const auto [least, most] = std::ranges::minmax(probe);
    ranges[i] = most - least;
    deviations[i] = std::sqrt(variance(probe));
  }

  const std::vector<double> weights = probe_weights(ranges);
  std::ranges::fill(expression, 0);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    for (std::size_t j = 0; j < arrays; ++j) expression[j] += weights[i] * probes[i * arrays + j];
  }

  const auto [least, most] = std::ranges::minmax(expression);
  const double deviation =
      std::inner_product(deviations.begin(), deviations.end(), probe_weights(deviations).begin(), 0.0);
  // The range of the result is kScale × range³ × deviation, which all but flattens sets that barely change.
  const double stretch = kScale * (most - least) * (most - least) * deviation;
  for (double& value : expression) value = least + stretch * (value - least);
}

}  // namespace foldrank
