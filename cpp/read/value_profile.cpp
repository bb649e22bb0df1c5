#include "read/value_profile.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "base/hot.hpp"
#include "numeric/lanes.hpp"
#include "numeric/summary.hpp"
#include "read/rescale.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kCellsSampled = 50'000;
constexpr std::size_t kFewestRowsSampled = 200;
constexpr double kHighestLog = 45;

struct Tally {
  LaneMask present{}, whole{}, zero{}, ones{}, negative{};
  Lanes min{HUGE_VAL, HUGE_VAL};
  Lanes max = -min;

  void add(Lanes values) {
    present -= values == values;  // NOLINT(misc-redundant-expression): false for NaN
    whole -= values == __builtin_elementwise_floor(values);
    zero -= values == 0;
    ones -= values == 1;
    negative -= values < 0;
    min = values < min ? values : min;
    max = max < values ? values : max;
  }
};

FOLDRANK_HOT Tally with_row(const Tally& before, std::span<const double> row) {
  Tally tally = before;
  for (std::size_t j = 0; j + 1 < row.size(); j += 2) tally.add(load_lanes(&row[j]));
  if (row.size() % 2 != 0) tally.add(Lanes{row.back(), kMissing});
  return tally;
}

ValueProfile count_cells(const Matrix& matrix) {
  Tally tally;
  for (std::size_t i = 0; i < matrix.rows(); ++i) tally = with_row(tally, matrix.row(i));
  const auto both = [](LaneMask counts) { return static_cast<std::size_t>(counts[0] + counts[1]); };
  ValueProfile profile;
  profile.present = both(tally.present);
  profile.missing = matrix.rows() * matrix.columns() - profile.present;
  profile.whole = both(tally.whole);
  profile.zero = both(tally.zero);
  profile.ones = both(tally.ones);
  profile.negative = both(tally.negative);
  if (profile.present > 0) {
    profile.min = std::min(tally.min[0], tally.min[1]);
    profile.max = std::max(tally.max[0], tally.max[1]);
  }
  return profile;
}

/// Counts and TPM trail off to 0. Logged or linear intensities stop far above it.
bool zeros_stand_apart(const Matrix& matrix, std::size_t stride, double max) {
  constexpr std::size_t kFewestZeros = 10;
  const double least_far = max <= kHighestLog ? 4 : 100;
  std::size_t zeros = 0, near = 0, far = 0;
  for (std::size_t i = 0; i < matrix.rows(); i += stride) {
    const auto row = matrix.row(i);
    const auto high = std::ranges::count_if(row, [&](double value) { return value >= least_far; });
    // A feature that is 0 throughout is the same however it is read.
    if (high > 0) zeros += std::ranges::count(row, 0.0);
    far += high;
    near += std::ranges::count_if(row, [&](double value) { return value != 0 && value < least_far; });
    if (near > kCellsSampled / 50) return false;
  }
  return zeros >= std::max({kFewestZeros, far / 200, 2 * near}) && near <= far / 50;
}

struct RowMoments {
  double mean;
  double variance;
};

/// Of the highest hundredth of the rows, or the highest three.
double variation_of_highest(std::vector<RowMoments> rows) {
  std::ranges::sort(rows, std::greater{}, &RowMoments::mean);
  rows.resize(std::min(rows.size(), std::max<std::size_t>(rows.size() / 100, 3)));
  std::vector<double> variations;
  for (const RowMoments& row : rows)
    if (row.mean > 0) variations.push_back(std::sqrt(row.variance) / row.mean);
  return variations.empty() ? kMissing : median_in_place(variations);
}

}  // namespace

ValueProfile profile_values(const Matrix& matrix) {
  ValueProfile profile = count_cells(matrix);
  if (profile.max >= 100 && profile.whole < profile.present)
    profile.shrunken = find_shrunken_thousands(matrix);
  const std::size_t stride =
      std::max<std::size_t>(std::min(profile.present / kCellsSampled, matrix.rows() / kFewestRowsSampled), 1);
  std::vector<double> cells;
  std::vector<double> means;
  std::vector<double> variances;
  std::vector<RowMoments> moments;
  for (std::size_t i = 0; i < matrix.rows(); i += stride) {
    const std::vector<double> row = present_values(matrix.row(i));
    cells.insert(cells.end(), row.begin(), row.end());
    if (!row.empty()) means.push_back(mean(row));
    if (row.size() < 2) continue;
    variances.push_back(variance(row));
    if (std::isfinite(means.back())) moments.push_back({means.back(), variances.back()});
  }
  profile.are_logged_counts = profile.min >= 0 && profile.max < kHighestLog && are_logged_counts(cells);
  profile.zeros_stand_apart = profile.zero > 0 && zeros_stand_apart(matrix, stride, profile.max);
  if (profile.max > kHighestLog) {
    profile.has_lost_marks = has_lost_marks(cells, kHighestLog);
    profile.mixed_scales = find_mixed_scales(matrix, stride);
  }
  profile.first_percentile = quantile_in_place(cells, 0.01);
  profile.median = median_in_place(cells);
  profile.last_percentile = quantile_in_place(cells, 0.99);
  profile.spread_between_rows = std::sqrt(variance(means));
  profile.spread_within_rows = std::sqrt(mean(variances));
  profile.variation_of_highest_rows = variation_of_highest(std::move(moments));
  return profile;
}

}  // namespace foldrank
