#pragma once

#include <cmath>
#include <span>

#include "read/cdf.hpp"
#include "read/cel.hpp"

namespace foldrank {

/// The array's intensities, which the layout's cell indices are then known to fit.
inline std::span<const double> intensities_on(const ChipLayout& layout, const Cel& cel) {
  if (layout.size() != cel.size())
    throw ProblemError({.cause = "This array is not of the size that the CDF gives."});
  return cel.intensities();
}

/// A cell that reads 0 has no logarithm, and counts as 1.
inline double log2_intensity(double intensity) { return intensity > 0 ? std::log2(intensity) : 0; }

}  // namespace foldrank
