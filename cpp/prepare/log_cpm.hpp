#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

/// edgeR's log2 counts per million, with a prior count of 2 scaled to each library. It can be undone, so
/// that voom needs no second matrix for the counts.
class LogCpm {
 public:
  /// Throws unless there is a library size for each column of `matrix`.
  LogCpm(const Matrix& matrix, std::span<const double> library_sizes);
  /// On the scale of other libraries, whose mean size is given.
  LogCpm(const Matrix& matrix, std::span<const double> library_sizes, double mean_size);

  /// From counts, in place.
  void convert(Matrix& counts, Slice rows) const;
  double of(double count, std::size_t column) const;
  /// Of a whole row. Exact for a count below 10⁸ with up to six decimals, and otherwise right to 14 digits.
  void counts_of(std::span<const double> row, std::span<double> counts) const;

 private:
  std::vector<double> prior_;
  std::vector<double> scale_;
  double at_zero_;
};

/// From counts, in place.
void log_cpm(Matrix& counts, Slice rows, std::span<const double> library_sizes);
/// The counts behind some rows of log-CPM, row after row.
std::vector<double> count_rows(const Matrix& values, Slice rows, std::span<const double> library_sizes);

}  // namespace foldrank
