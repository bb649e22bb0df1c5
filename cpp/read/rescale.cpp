#include "read/rescale.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace foldrank {
namespace {

/// Minus the log of the chance that other values would pass.
constexpr double kLeastEvidence = 30;
constexpr std::size_t kCellsTried = 10'000;
constexpr double kWidestUsefulMargin = 0.2;

/// `rounding` is the most by which the file's decimals can have moved a value.
bool fit_counts(std::span<const double> distinct, double rounding) {
  double evidence = 0;
  for (const double value : distinct) {
    const double count = std::exp2(value);
    const double margin = count * std::numbers::ln2 * rounding;
    if (margin > kWidestUsefulMargin) break;
    if (std::abs(count - std::round(count)) > margin) return false;
    if (value != std::floor(value)) evidence -= std::log(2 * margin);
  }
  return evidence > kLeastEvidence;
}

}  // namespace

bool are_logged_counts(std::span<const double> cells) {
  std::vector<double> distinct;
  for (std::size_t i = 0; i < cells.size(); i += (cells.size() / kCellsTried) | 1U)
    distinct.push_back(cells[i]);
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  if (distinct.empty() || distinct.front() < 0) return false;
  return std::ranges::any_of(std::vector{5.1e-7, 5.1e-5, 5.1e-4, 5.1e-3},
                             [&](double rounding) { return fit_counts(distinct, rounding); });
}

void unlog_counts(Matrix& values) {
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (double& value : values.row(i)) value = std::round(std::exp2(value) - 1);
  }
}

}  // namespace foldrank
