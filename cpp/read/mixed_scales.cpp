#include "read/mixed_scales.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr double kLowestLinearPeak = 500;
/// In log2 units.
constexpr double kMostGap = 2.5;

std::vector<double> column_peaks(const Matrix& matrix, std::size_t stride) {
  std::vector<std::array<double, 3>> highest(matrix.columns(), {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL});
  for (std::size_t i = 0; i < matrix.rows(); i += stride) {
    for (std::size_t j = 0; j < highest.size(); ++j) {
      if (!(matrix.row(i)[j] > highest[j][0])) continue;
      highest[j][0] = matrix.row(i)[j];
      std::ranges::sort(highest[j]);
    }
  }
  return tabulate(highest.size(), [&](std::size_t j) { return highest[j][0]; });
}

/// Whether a column is near the log2 of the highest one, in the rows in which that is bright.
bool follows_logs(const Matrix& matrix, std::size_t stride, std::size_t column, const MixedScales& scales) {
  std::vector<double> gaps;
  for (std::size_t i = 0; i < matrix.rows(); i += stride) {
    const auto row = matrix.row(i);
    if (row[scales.highest] > std::sqrt(scales.peak))
      gaps.push_back(std::abs(row[column] - std::log2(row[scales.highest])));
  }
  return mean_of_present(gaps) < kMostGap;
}

}  // namespace

std::optional<MixedScales> find_mixed_scales(const Matrix& matrix, std::size_t stride) {
  const std::vector<double> peaks = column_peaks(matrix, stride);
  const auto top = std::ranges::max_element(peaks);
  if (top == peaks.end() || *top < kLowestLinearPeak) return std::nullopt;
  MixedScales scales{static_cast<std::size_t>(top - peaks.begin()), *top, {}};
  for (std::size_t j = 0; j < peaks.size(); ++j) {
    if (peaks[j] >= kLowestLinearPeak / 5) continue;
    // Low samples of other sizes show that the samples simply differ much in strength.
    if (std::abs(peaks[j] - std::log2(*top)) >= kMostGap) return std::nullopt;
    if (peaks[j] != std::floor(peaks[j]) && follows_logs(matrix, stride, j, scales))
      scales.logged.push_back(j);
  }
  return scales.logged.empty() ? std::nullopt : std::optional(scales);
}

}  // namespace foldrank
