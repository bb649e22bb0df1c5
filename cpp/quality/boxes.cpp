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

FOLDRANK_HOT void copy_two(std::span<const Pack> panel, std::size_t first, std::span<double> one,
                           std::span<double> other) {
  for (std::size_t i = 0; i < panel.size(); ++i) {
    one[i] = panel[i][first];
    other[i] = panel[i][first + 1];
  }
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
  std::array columns{medians, medians};
  for (std::size_t j = 0; j < samples.items(); ++j) {
    if (j % Pack::kSize == 0) co_yield 0.5 + share_done(j, 2 * samples.items());
    if (j % 2 == 0) copy_two(samples[j / Pack::kSize], j % Pack::kSize, columns[0], columns[1]);
    const std::span<double> column = columns[j % 2];
    const double missing_share = 1 - share_done(samples.shared(j, j), rows.size());
    boxes.distributions.push_back(box_of(column, sorter, missing_share));
    subtract(column, medians);
    boxes.relative.push_back(box_of(column, sorter, missing_share));
  }
  co_return boxes;
}

}  // namespace foldrank
