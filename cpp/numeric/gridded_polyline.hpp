#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/missing.hpp"
#include "numeric/lowess.hpp"

namespace foldrank {

/// A Polyline that is read at every cell of a matrix. An even grid tells at which knot to start looking.
class GriddedPolyline {
 public:
  GriddedPolyline() = default;
  explicit GriddedPolyline(const Polyline& line);

  double at(double position) const {
    if (knots_.empty() || is_missing(position)) return kMissing;
    position = std::clamp(position, knots_.front().x, knots_.back().x);
    const Knot* left = &knots_[first_knots_[cell_of(position)]];
    while (left != &knots_.back() && left[1].x <= position) ++left;
    return left->y + left->slope * (position - left->x);
  }

 private:
  struct Knot {
    double x;
    double y;
    double slope;
  };

  std::int32_t cell_of(double position) const {
    return static_cast<std::int32_t>((position - knots_.front().x) * cells_per_unit_);
  }

  std::vector<Knot> knots_;
  std::vector<std::uint32_t> first_knots_;  ///< For each cell of the grid, the last knot in an earlier one.
  double cells_per_unit_ = 0;
};

}  // namespace foldrank
