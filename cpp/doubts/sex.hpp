#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// For each column: 1 for male, −1 for female and 0 for unclear. A sample is male if its Y genes are high and
/// its XIST is low, and female if the reverse; one that has lost either, as tumours do, is unclear. So are
/// all of them unless both measures fall into two levels that lie well apart.
std::vector<std::int32_t> sex_shown(const Matrix& values, const std::vector<std::size_t>& xist,
                                    const std::vector<std::size_t>& y_genes);

}  // namespace foldrank
