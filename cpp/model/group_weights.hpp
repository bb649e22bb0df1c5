#pragma once

#include <optional>
#include <vector>

#include "model/linear_fit.hpp"

namespace foldrank {

/// A precision for each level of the groups, if their noise plainly differs: one variance pooled over them
/// all would then hide the differences between quiet groups, and invent some between noisy ones. The weights
/// are common to all features, and their geometric mean is 1. The fit must have no weights of its own.
/// Just two groups get weights only where pooling would invent differences.
std::optional<std::vector<double>> group_weights(const LinearFit& fit);

}  // namespace foldrank
