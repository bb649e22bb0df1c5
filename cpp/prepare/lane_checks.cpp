#include "prepare/lane_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numeric/summary.hpp"
#include "prepare/background.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

std::vector<double> control_linearity(const Matrix& counts, std::span<const std::size_t> ladder) {
  require_rows(counts, ladder);
  std::vector<double> steps(ladder.size());
  std::iota(steps.begin(), steps.end(), (1 - static_cast<double>(ladder.size())) / 2);
  std::vector<double> logs(ladder.size());
  std::vector<double> fits;
  for (std::size_t j = 0; j < counts.columns(); ++j) {
    std::ranges::transform(ladder, logs.begin(),
                           [&](std::size_t row) { return std::log2(std::max(counts.row(row)[j], 1.0)); });
    const double covariance = std::inner_product(steps.begin(), steps.end(), logs.begin(), 0.0) /
                              static_cast<double>(ladder.size() - 1);
    fits.push_back(variance(logs) == 0 ? 0 : covariance * covariance / (variance(steps) * variance(logs)));
  }
  return fits;
}

std::vector<double> over_detection_limit(const Matrix& counts, std::size_t probe,
                                         std::span<const std::size_t> negatives) {
  require_rows(counts, {&probe, 1});
  std::vector<double> multiples = lane_backgrounds(counts, negatives).limit;
  for (std::size_t j = 0; j < multiples.size(); ++j)
    multiples[j] = counts.row(probe)[j] / std::max(multiples[j], 1.0);
  return multiples;
}

}  // namespace foldrank
