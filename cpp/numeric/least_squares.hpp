#pragma once

// Eigen's pivoted QR behind a plain function, so that it is compiled once. Matrices are column after column.

#include <span>
#include <vector>

namespace foldrank {

/// The coefficients of the columns that best give `y`. One that the others can stand for gets 0.
std::vector<double> least_squares(std::span<const double> columns, std::span<const double> y);

}  // namespace foldrank
