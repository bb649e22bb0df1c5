#include "quality/boxes.hpp"

#include <algorithm>
#include <array>

#include "base/hot.hpp"
#include "numeric/network_medians.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// Of the values present. `two` is working space for both rows.
FOLDRANK_HOT std::array<double, 2> medians_of(std::span<const double> upper, std::span<const double> lower,
                                              std::span<double> two, NetworkMedians& medians) {
  std::ranges::copy(lower, std::ranges::copy(upper, two.begin()).out);
  std::array<double, 2> found{};
  if (count_present(two) == two.size()) {
    medians.find(two, upper.size(), 1, found);
    return found;
  }
  for (std::size_t k = 0; k < found.size(); ++k)
    found[k] = median_in_place(keep_present(two.subspan(k * upper.size(), upper.size())));
  return found;
}

}  // namespace

std::vector<SampleBox> sample_boxes(const Matrix& values, Slice columns) {
  std::vector<SampleBox> boxes;
  Sorter sorter;
  for_each_column(values, columns, [&](std::size_t, std::span<const double> column) {
    const std::vector<double> at = sorter.quantiles(column, std::array{0.05, 0.25, 0.5, 0.75, 0.95});
    boxes.push_back({
        .low = at[0],
        .lower_quartile = at[1],
        .median = at[2],
        .upper_quartile = at[3],
        .high = at[4],
        .missing_share = 1 - static_cast<double>(count_present(column)) / static_cast<double>(column.size()),
    });
  });
  return boxes;
}

void subtract_row_medians(Matrix& values, Slice rows) {
  NetworkMedians medians;
  std::vector<double> two(2 * values.columns());
  const std::size_t end = end_of(rows, values.rows());
  for (std::size_t i = rows.first; i < end; i += 2) {
    const auto upper = values.row(i);
    const auto lower = values.row(std::min(i + 1, end - 1));
    const auto [above, below] = medians_of(upper, lower, two, medians);
    for (double& value : upper) value -= above;
    if (i + 1 == end) return;
    for (double& value : lower) value -= below;
  }
}

}  // namespace foldrank
