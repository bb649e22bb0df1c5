#include "prepare/background.hpp"

#include <functional>
#include <stdexcept>

#include "base/missing.hpp"
#include "numeric/slope.hpp"
#include "numeric/summary.hpp"
#include "prepare/levels.hpp"
#include "prepare/slices.hpp"

namespace foldrank {
namespace {

/// Eight negative controls may happen to agree more closely than probes do.
constexpr double kLeastAffinityVariance = 0.3 * 0.3;
constexpr double kPoorLane = 0.9;

double affinity_variance(const Matrix& values, std::span<const std::size_t> negatives, double total) {
  std::vector<double> affinities;
  for (const std::size_t row : negatives) affinities.push_back(sum(values.row(row)) / total);
  return std::max(kLeastAffinityVariance, variance(affinities));
}

double affinity_of(std::span<const double> row, std::span<const double> backgrounds,
                   std::span<const double> factors, double prior_variance) {
  std::vector<double> net(row.size());
  std::ranges::transform(row, backgrounds, net.begin(), std::minus{});
  const double signal = std::max(0.0, mean_of_present(net));
  // First with counting noise alone, to find the scatter that the slope leaves; then with that too.
  double scatter = 0;
  double slope = 0;
  for (const bool last : {false, true}) {
    SlopeSums sums;
    for (std::size_t j = 0; j < net.size(); ++j) {
      if (is_missing(net[j])) continue;
      sums.add(backgrounds[j], net[j], 1 / (factors[j] * (signal + backgrounds[j] + factors[j]) + scatter));
    }
    if (sums.empty()) return 1;
    slope = sums.slope(1 / prior_variance);
    if (last) break;
    std::vector<double> residuals = net;
    for (std::size_t j = 0; j < net.size(); ++j) residuals[j] -= slope * backgrounds[j];
    scatter = std::max(0.0, variance(keep_present(residuals)));
  }
  return std::max(0.0, 1 + slope);
}

}  // namespace

LaneBackgrounds lane_backgrounds(const Matrix& values, std::span<const std::size_t> negatives) {
  require_rows(values, negatives);
  LaneBackgrounds lanes;
  std::vector<double> counts(negatives.size());
  for (std::size_t j = 0; j < values.columns(); ++j) {
    std::ranges::transform(negatives, counts.begin(), [&](std::size_t row) { return values.row(row)[j]; });
    lanes.mean.push_back(counts.empty() ? 0 : mean(counts));
    lanes.limit.push_back(lanes.mean.back() + (counts.size() < 2 ? 0 : 2 * std::sqrt(variance(counts))));
  }
  return lanes;
}

std::vector<std::size_t> lanes_detected(const Matrix& values, std::span<const std::size_t> negatives) {
  const std::vector<double> limits = lane_backgrounds(values, negatives).limit;
  std::vector<std::size_t> lanes(values.rows());
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (std::size_t j = 0; j < limits.size(); ++j) lanes[i] += values.row(i)[j] > limits[j] ? 1 : 0;
  }
  return lanes;
}

Background learn_background(const Matrix& values, std::span<const std::size_t> negatives,
                            std::span<const double> factors) {
  if (factors.size() != values.columns() || factors.empty())
    throw std::invalid_argument("The factors do not fit");
  std::vector<double> backgrounds = lane_backgrounds(values, negatives).mean;
  const double prior_variance = affinity_variance(values, negatives, sum(backgrounds));
  Background background;
  for (std::size_t i = 0; i < values.rows(); ++i) {
    background.affinities.push_back(affinity_of(values.row(i), backgrounds, factors, prior_variance));
  }
  // Never the very poorest lane's: one that failed would blunt every fold change.
  std::ranges::sort(backgrounds);
  background.common =
      backgrounds[static_cast<std::size_t>(kPoorLane * static_cast<double>(backgrounds.size() - 1))];
  return background;
}

void equalise_background(Matrix& values, std::span<const std::size_t> negatives,
                         const Background& background) {
  if (background.affinities.size() != values.rows()) throw std::invalid_argument("The affinities do not fit");
  const std::vector<double> lanes = lane_backgrounds(values, negatives).mean;
  for (std::size_t i = 0; i < values.rows(); ++i) {
    const auto row = values.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) {
      row[j] =
          std::max(row[j] - background.affinities[i] * lanes[j] + background.common, background.common / 4);
    }
  }
}

}  // namespace foldrank
