#pragma once

#include <cstddef>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

/// The floor that suits linear values. It is 1 for an array's intensities, in which less is noise, and for
/// ratios and abundances such as TPM it is low enough to keep the values that were measured.
double natural_floor(const Matrix& values, bool known_abundances);

/// Raises values below `floor` to it, then takes log2, in place. Returns the number of cells raised.
std::size_t floor_and_log2(Matrix& values, Slice rows, double floor);

/// Changes the base of logarithms, in place.
void multiply_rows(Matrix& values, Slice rows, double factor);

}  // namespace foldrank
