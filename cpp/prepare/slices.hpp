#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

#include "base/matrix.hpp"
#include "base/missing.hpp"

namespace foldrank {

/// A run of rows or columns: one step of work that reports progress. It is cut at the end of the matrix.
struct Slice {
  std::size_t first = 0;
  std::size_t count = kMaxCells;
};

inline std::size_t end_of(Slice slice, std::size_t size) { return std::min(size, slice.first + slice.count); }

inline void require_rows(const Matrix& matrix, std::span<const std::size_t> rows) {
  if (!rows.empty() && std::ranges::max(rows) >= matrix.rows()) throw std::out_of_range("No such row");
}

/// About a million cells from `first` on, of rows or columns that hold `cells_each`.
inline Slice next_slice(std::size_t first, std::size_t cells_each) {
  return {.first = first, .count = 8 * (1 + 125'000 / std::max<std::size_t>(cells_each, 1))};
}

/// Calls visit(index, values) with a scratch copy of each column of the slice.
/// Neighbouring columns are gathered together, so that each cache line of the matrix is fetched once.
template <class Visit>
void for_each_column(const Matrix& matrix, Slice columns, Visit visit) {
  constexpr std::size_t kTogether = 8;
  const std::size_t rows = matrix.rows();
  const std::size_t end = end_of(columns, matrix.columns());
  std::vector<double> block(rows * std::min(kTogether, matrix.columns()));
  for (std::size_t first = columns.first; first < end; first += kTogether) {
    const std::size_t width = std::min(kTogether, end - first);
    for (std::size_t i = 0; i < rows; ++i) {
      const auto cells = matrix.row(i).subspan(first, width);
      for (std::size_t k = 0; k < width; ++k) block[k * rows + i] = cells[k];
    }
    for (std::size_t k = 0; k < width; ++k) visit(first + k, std::span(block).subspan(k * rows, rows));
  }
}

/// Moves the values that are present to the front, and returns them.
inline std::span<double> keep_present(std::span<double> values) {
  const auto removed = std::ranges::remove_if(values, [](double value) { return is_missing(value); });
  return values.first(values.size() - removed.size());
}

}  // namespace foldrank
