#include "quality/boxes.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/hot.hpp"
#include "numeric/dot.hpp"
#include "numeric/network_medians.hpp"
#include "numeric/ranks.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kCellsPerStep = 500'000;

FOLDRANK_HOT void add_row_medians(const Matrix& values, std::span<const std::size_t> rows,
                                  NetworkMedians& network, std::vector<Pack>& work,
                                  std::span<double> medians) {
  const PackRows some = fetch_rows(values, rows);
  work.resize(values.columns());
  for (std::size_t j = 0; j < work.size(); ++j) work[j] = Pack::of(some, j);
  const Pack found = network.find_of_present(work);
  for (std::size_t k = 0; k < rows.size(); ++k) medians[rows[k]] = found[k];
}

/// Column after column.
FOLDRANK_HOT void unpack(std::span<const Pack> panel, std::span<double> columns) {
  const std::size_t length = panel.size();
  std::size_t i = 0;
  for (; i + 1 < length; i += 2) {
    for (std::size_t k = 0; k < Pack::kSize / 2; ++k) {
      const Lanes upper = panel[i].lanes[k];
      const Lanes lower = panel[i + 1].lanes[k];
      store_lanes(Lanes{upper[0], lower[0]}, &columns[2 * k * length + i]);
      store_lanes(Lanes{upper[1], lower[1]}, &columns[(2 * k + 1) * length + i]);
    }
  }
  for (std::size_t k = 0; i < length && k < Pack::kSize; ++k) columns[k * length + i] = panel[i][k];
}

FOLDRANK_HOT void subtract(std::span<double> values, std::span<const double> others) {
  add_multiple(values, -1, others);
}

SampleBox box_of(std::span<const double> column, Sorter& sorter, double missing_share) {
  const std::vector<double> at = sorter.quantiles(column, std::array{0.05, 0.25, 0.5, 0.75, 0.95});
  return {.low = at[0],
          .lower_quartile = at[1],
          .median = at[2],
          .upper_quartile = at[3],
          .high = at[4],
          .missing_share = missing_share};
}

}  // namespace

Steps<SampleBoxes> sample_boxes(const Matrix& values, const Panels& samples) {
  std::vector<std::size_t> rows(values.rows());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<double> medians(rows.size());
  NetworkMedians network;
  std::vector<Pack> work;
  const std::size_t step = Pack::kSize * (1 + kCellsPerStep / Pack::kSize / (values.columns() + 1));
  for (std::size_t first = 0; first < rows.size(); first += step) {
    co_yield share_done(first, 2 * rows.size());
    for_each_pack(std::span(rows).subspan(first, std::min(step, rows.size() - first)),
                  [&](auto some) { add_row_medians(values, some, network, work, medians); });
  }

  SampleBoxes boxes;
  Sorter sorter;
  std::vector<double> columns(Pack::kSize * rows.size());
  for (std::size_t j = 0; j < samples.items(); ++j) {
    if (j % Pack::kSize == 0) {
      co_yield 0.5 + share_done(j, 2 * samples.items());
      unpack(samples[j / Pack::kSize], columns);
    }
    const auto column = std::span(columns).subspan(j % Pack::kSize * rows.size(), rows.size());
    const double missing_share = 1 - share_done(samples.shared(j, j), rows.size());
    boxes.distributions.push_back(box_of(column, sorter, missing_share));
    subtract(column, medians);
    boxes.relative.push_back(box_of(column, sorter, missing_share));
  }
  co_return boxes;
}

}  // namespace foldrank
