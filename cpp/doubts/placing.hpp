#pragma once

// Where samples lie between groups.

#include <cstddef>
#include <span>

#include "base/matrix.hpp"

namespace foldrank {

/// A sample on the line from the group of side 0 to that of side 1. A suspect has no part in drawing it.
struct Placed {
  std::size_t column;
  std::size_t unit;
  int side;
  bool is_suspect = false;
  double along = 0;  ///< Its distance along the line, and then the line's length.
  double length = 0;

  double position() const { return along / length; }
};

struct Placer {
  const Matrix& values;
  std::size_t features;  ///< How many of the first rows count.
  double floor;  ///< Is added to each variance, so that no feature counts for much only because a few values
                 ///< agree.

  /// Places the samples, which are in order of unit, each on a line drawn without its unit. Returns how many
  /// features the line in effect rests on.
  double place(std::span<Placed> samples) const;
};

/// Over the features that both have.
double mean_square_gap(std::span<const double> sample, std::span<const double> centre);

}  // namespace foldrank
