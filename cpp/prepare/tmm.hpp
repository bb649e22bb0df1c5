#pragma once

// The trimmed mean of M values (Robinson and Oshlack 2010), with edgeR's defaults. The work is in three
// stages so that the two long ones can go a slice of columns at a time.

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

/// The rows that have a count in some sample.
std::vector<std::size_t> counted_rows(const Matrix& counts);

/// Each column's upper quartile, over `rows`.
std::vector<double> upper_quartiles(const Matrix& counts, Slice columns, std::span<const std::size_t> rows);

/// The column that edgeR takes for its reference.
std::size_t typical_library(const Matrix& counts, std::span<const double> sizes,
                            std::span<const double> quartiles);

/// The library with which the others are compared.
struct TmmReference {
  std::vector<double> counts;
  double size = 0;
};

/// A library of the mean size, in which each feature has its mean share. It is no sample's own.
TmmReference pooled_reference(const Matrix& counts, std::span<const double> sizes);

/// Each column's trimmed, weighted mean log2 ratio to the reference.
std::vector<double> tmm_log_ratios(const Matrix& counts, Slice columns, std::span<const double> sizes,
                                   const TmmReference& reference);

}  // namespace foldrank
