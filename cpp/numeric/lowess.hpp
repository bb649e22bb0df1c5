#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foldrank {

/// Straight lines between knots, and level beyond the first and the last.
struct Polyline {
  std::vector<double> x;  ///< Strictly ascending.
  std::vector<double> y;

  /// Missing if `position` is, or if there are no knots.
  double at(double position) const;
};

/// Cleveland's smoother, as R's `lowess(x, y, f = span, iter = robustness_rounds)`.
/// Points that are not finite are left out.
Polyline lowess(std::span<const double> x, std::span<const double> y, double span, int robustness_rounds);

/// The curve's height at each point, without robustness; missing at those that are left out. `order` is the
/// ascending order of x.
std::vector<double> lowess_heights(std::span<const double> x, std::span<const double> y,
                                   std::span<const std::uint32_t> order, double span);

}  // namespace foldrank
