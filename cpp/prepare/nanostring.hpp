#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// Whether every value present is a whole number and none is negative, as raw counts are.
bool holds_raw_counts(const Matrix& values);

struct ControlScaling {
  std::vector<std::size_t> probes;  ///< The rows used: a probe that some lanes lack would bias the rest.
  std::vector<double> factors;      ///< One a lane; empty when no probe could be used.
};

/// Scales each lane, in place, so that the geometric mean of the control probes becomes the same in all:
/// the arithmetic mean of what it was. A count below 1 is taken as 1 in the geometric mean.
ControlScaling scale_to_controls(Matrix& values, std::span<const std::size_t> probes);

}  // namespace foldrank
