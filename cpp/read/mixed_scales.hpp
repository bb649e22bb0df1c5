#pragma once

// Samples that were logged, beside others that were not.

#include <cstddef>
#include <optional>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

struct MixedScales {
  std::size_t highest = 0;  ///< The column that reaches highest.
  double peak = 0;          ///< Its third highest value, which a stray cell or two do not move.
  std::vector<std::size_t> logged;
};

/// Judges by every `stride`-th row. A failed sample is low too, but does not follow the logarithms of the
/// others.
std::optional<MixedScales> find_mixed_scales(const Matrix& matrix, std::size_t stride);

}  // namespace foldrank
