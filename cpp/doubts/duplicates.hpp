#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "model/design.hpp"

namespace foldrank {

using Columns = std::vector<std::size_t>;

/// Sets of a few samples that are far nearer to each other than to any other, and than other samples are to
/// theirs. Replicates of a whole group, or of a group at one level of a column of the `sheet`, are no such
/// set.
Steps<std::vector<Columns>> find_duplicates(const Matrix& values, Factor group, std::vector<Factor> sheet);

}  // namespace foldrank
