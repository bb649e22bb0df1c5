#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// Of each feature's values that are present in one group.
struct Moments {
  std::vector<double> count;
  std::vector<double> mean;     ///< Missing when there are none.
  std::vector<double> squares;  ///< About the mean, and exactly 0 when the values are all equal.
};

/// Is shown the moments whenever more rows are done, while those are still in the cache.
using OnRows = std::function<void(std::span<const Moments> groups, std::size_t begin, std::size_t end)>;

/// One for each group of columns, for the rows from `first` up to `end` or the last.
std::vector<Moments> group_moments(const Matrix& matrix, std::span<const std::vector<std::size_t>> groups,
                                   std::size_t first = 0, std::size_t end = kMaxCells,
                                   const OnRows& on_rows = {});

/// Of whole rows.
Moments row_moments(const Matrix& matrix, std::size_t first = 0, std::size_t end = kMaxCells);

}  // namespace foldrank
