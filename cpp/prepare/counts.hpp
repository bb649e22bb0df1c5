#pragma once

// Sequencing counts, treated as edgeR treats them. Missing cells, which edgeR refuses, take no part.

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// Column totals. Throws ProblemError at a negative count.
std::vector<double> library_sizes(const Matrix& counts);

struct CountFilter {
  std::vector<std::size_t> kept;
  double least_cpm = 0;              ///< A kept row reaches this many counts per million
  std::size_t least_samples = 0;     ///< in this many samples,
  double least_total = 0;            ///< and has this many counts in all.
  std::vector<std::size_t> seen_in;  ///< For every row, the samples in which it reaches `least_cpm`.
  std::vector<std::size_t>
      striking;  ///< Rows left out, though abundant in some sample. The highest is first.
};

/// The rule of edgeR's filterByExpr. It knows the size of the smallest group, but no sample's label.
CountFilter filter_low_counts(const Matrix& counts, std::span<const double> sizes, double smallest_group);

}  // namespace foldrank
