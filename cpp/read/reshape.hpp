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

BOOST_DEFINE_ENUM_CLASS(CollapseRule, highest, mean, sum)

/// Leaves one row for each group, in place. Groups are numbered from 0 in order of first appearance.
/// `highest` keeps the row with the highest mean, the first of equals; the others skip missing values.
void collapse_rows(Matrix& matrix, std::span<const std::size_t> groups, CollapseRule rule);

}  // namespace foldrank
