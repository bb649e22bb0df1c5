#pragma once

// Brings values as they were written into the shape of one row a feature and one column a sample.

#include <boost/describe/enum.hpp>
#include <cstddef>
#include <span>

#include "base/matrix.hpp"

namespace foldrank {

Matrix transpose(const Matrix& matrix);

Matrix missing_matrix(std::size_t rows, std::size_t columns);

/// Copies the columns of `source` into those of `target` from `column` on; row i goes to `rows[i]`.
void place_columns(Matrix& target, std::size_t column, const Matrix& source,
                   std::span<const std::size_t> rows);

/// A matrix of values that were listed one by one, each with its row and column. A cell that was given
/// several has their mean, and one that was given none is missing.
Matrix gather_cells(std::size_t row_count, std::size_t column_count, std::span<const std::size_t> rows,
                    std::span<const std::size_t> columns, std::span<const double> values);

/// Leaves the geometric mean of each group of rows, which are numbered as for collapse_rows. A value below 1
/// counts as 1, so that one count of 0 does not erase the rest.
void geometric_mean_of_rows(Matrix& matrix, std::span<const std::size_t> groups);

BOOST_DEFINE_ENUM_CLASS(CollapseRule, highest, mean, sum)

/// Leaves one row for each group, in place. Groups are numbered from 0 in order of first appearance.
/// `highest` keeps the row with the highest mean, the first of equals; the others skip missing values.
void collapse_rows(Matrix& matrix, std::span<const std::size_t> groups, CollapseRule rule);

}  // namespace foldrank
