#include "numeric/gridded_polyline.hpp"

namespace foldrank {

GriddedPolyline::GriddedPolyline(const Polyline& line) {
  constexpr double kCells = 2048;
  const auto& [x, y] = line;
  for (std::size_t i = 0; i < x.size(); ++i)
    knots_.push_back({x[i], y[i], i + 1 < x.size() ? (y[i + 1] - y[i]) / (x[i + 1] - x[i]) : 0});
  if (x.size() > 1) cells_per_unit_ = kCells / (x.back() - x.front());
  for (std::uint32_t i = 0; i < x.size(); ++i) first_knots_.resize(cell_of(x[i]) + 1, std::max(i, 1U) - 1);
}

}  // namespace foldrank
