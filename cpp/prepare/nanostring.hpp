#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// Whether every value present is a whole number and none is negative, as raw counts are.
bool holds_raw_counts(const Matrix& values);

/// Those of `rows` that have a value in every lane. A probe that some lanes lack would bias the rest.
std::vector<std::size_t> complete_rows(const Matrix& values, std::span<const std::size_t> rows);

/// Each lane's geometric mean of the probes, in which a count below 1 is taken as 1. With `negatives`, the
/// lane's background is taken off each count first.
std::vector<double> control_levels(const Matrix& values, std::span<const std::size_t> probes,
                                   std::span<const std::size_t> negatives);

/// Scales each lane, in place, from its level to `target`. Returns the factors.
std::vector<double> scale_lanes(Matrix& values, std::span<const double> levels, double target);

}  // namespace foldrank
