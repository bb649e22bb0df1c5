#pragma once

// A NanoString count is signal plus a background that does not fall with the amount of RNA. Scaling a lane
// with little RNA scales its background too, and every dim probe then seems to rise in it. So each probe's
// share of its lane's background is taken off, and one background that is the same in all lanes is put back.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// Of the negative controls, for each lane. Both are 0 when there are none.
struct LaneBackgrounds {
  std::vector<double> mean;
  std::vector<double> limit;  ///< Of detection: two standard deviations above the mean.
};

LaneBackgrounds lane_backgrounds(const Matrix& values, std::span<const std::size_t> negatives);

/// A count less its background, but no less than the noise of that background, nor than 1.
inline double net_count(double count, double background) {
  return std::max({count - background, std::sqrt(background), 1.0});
}

/// For every row, the number of lanes in which it passes the limit of detection.
std::vector<std::size_t> lanes_detected(const Matrix& values, std::span<const std::size_t> negatives);

struct Background {
  std::vector<double> affinities;  ///< For each row, its background as a multiple of the negative controls'.
  double common = 0;               ///< What every lane is given: that of the lanes with the least RNA.
};

/// From lanes that have been scaled by `factors`. A probe's affinity is its slope on the lanes' backgrounds,
/// shrunk towards 1 by as much as the negative controls' differences among themselves allow.
Background learn_background(const Matrix& values, std::span<const std::size_t> negatives,
                            std::span<const double> factors);

/// In place. No value is left below a quarter of the common background.
void equalise_background(Matrix& values, std::span<const std::size_t> negatives,
                         const Background& background);

}  // namespace foldrank
