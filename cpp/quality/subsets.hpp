#pragma once

// The features on which samples are compared.

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

Matrix copy_rows(const Matrix& values, std::span<const std::size_t> rows);

/// Every row, or `most` of them spread evenly from first to last.
std::vector<std::size_t> evenly_spaced(std::size_t rows, std::size_t most);

/// Missing for a row that lacks more than half of its values, whose variance would be mostly chance.
std::vector<double> row_variances(const Matrix& values, Slice rows);

/// The rows of the `most` largest variances above 0, largest first.
std::vector<std::size_t> most_variable(std::span<const double> variances, std::size_t most);

}  // namespace foldrank
