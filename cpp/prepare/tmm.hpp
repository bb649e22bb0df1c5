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

/// The most typical library, with which the others are compared.
std::size_t tmm_reference(const Matrix& counts, std::span<const double> sizes,
                          std::span<const double> quartiles);

/// Each column's trimmed, weighted mean log2 ratio to the reference.
std::vector<double> tmm_log_ratios(const Matrix& counts, Slice columns, std::span<const double> sizes,
                                   std::size_t reference);

/// Factors whose product is 1. A library's effective size is its total times its factor.
std::vector<double> tmm_factors(std::span<const double> log_ratios);

}  // namespace foldrank
