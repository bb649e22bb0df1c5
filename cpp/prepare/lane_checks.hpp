#pragma once

// What a NanoString lane's control probes say about it, from raw counts.

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// For each lane, R² of the log2 counts on the log2 concentrations. `ladder` is the rows of the positive
/// controls, each with a quarter of the concentration of the one before.
std::vector<double> control_linearity(const Matrix& counts, std::span<const std::size_t> ladder);

/// For each lane, a probe's count as a multiple of the limit of detection.
std::vector<double> over_detection_limit(const Matrix& counts, std::size_t probe,
                                         std::span<const std::size_t> negatives);

}  // namespace foldrank
