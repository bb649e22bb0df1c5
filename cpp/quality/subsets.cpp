#include "quality/subsets.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "base/missing.hpp"
#include "model/group_moments.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {

Matrix copy_rows(const Matrix& values, std::span<const std::size_t> rows) {
  Matrix copy(rows.size(), values.columns());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i] >= values.rows()) throw std::out_of_range("No such row");
    std::ranges::copy(values.row(rows[i]), copy.row(i).begin());
  }
  return copy;
}

std::vector<std::size_t> evenly_spaced(std::size_t rows, std::size_t most) {
  std::vector<std::size_t> chosen(std::min(rows, most));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = static_cast<std::size_t>(std::uint64_t{i} * rows / chosen.size());
  }
  return chosen;
}

std::vector<double> row_variances(const Matrix& values, Slice rows) {
  const Moments all = row_moments(values, rows.first, end_of(rows, values.rows()));
  const double fewest = std::max(2.0, static_cast<double>(values.columns()) / 2);
  return tabulate(all.count.size(), [&](std::size_t i) {
    const double variance = all.squares[i] / (all.count[i] - 1);
    return all.count[i] >= fewest ? variance : kMissing;
  });
}

std::vector<std::size_t> most_variable(std::span<const double> variances, std::size_t most) {
  // Only those from about the last that is wanted need sorting.
  const double level = 1 - (static_cast<double>(most) + 1) / static_cast<double>(count_present(variances));
  const double least = Sorter().quantiles(variances, std::array{std::max(level, 0.0)}).front();
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < variances.size(); ++i) {
    if (variances[i] >= least && variances[i] > 0) candidates.push_back(i);
  }
  const auto order =
      ascending_order(tabulate(candidates.size(), [&](std::size_t k) { return variances[candidates[k]]; }));
  std::vector<std::size_t> rows;
  for (auto place = order.rbegin(); place != order.rend() && rows.size() < most; ++place)
    rows.push_back(candidates[*place]);
  return rows;
}

}  // namespace foldrank
