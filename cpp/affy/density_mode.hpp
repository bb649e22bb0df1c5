#pragma once

#include <span>

namespace foldrank {

/// The peak of an Epanechnikov density estimate of two or more values, given in ascending order.
/// The result is a point of a grid, so the grid is the very one that RMA's reference implementation uses.
double density_mode(std::span<const double> sorted);

}  // namespace foldrank
