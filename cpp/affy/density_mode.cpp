#include "affy/density_mode.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kPoints = 16384;
constexpr double kIntervals = kPoints - 1;

/// Silverman's rule of thumb.
double bandwidth(std::span<const double> sorted) {
  const double deviation = std::sqrt(variance(sorted));
  double spread = std::min(deviation, (sorted_quantile(sorted, 0.75) - sorted_quantile(sorted, 0.25)) / 1.34);
  if (spread == 0) spread = deviation;
  if (spread == 0) spread = std::abs(sorted.front());
  if (spread == 0) spread = 1;
  return 0.9 * spread * std::pow(static_cast<double>(sorted.size()), -0.2);
}

struct Grid {
  double low;
  double step;

  struct Place {
    std::size_t below;
    double fraction;
  };
  Place place(double value) const {
    const double position = (value - low) / step;
    const auto below = static_cast<std::size_t>(std::min(position, kIntervals - 1));
    return {below, position - static_cast<double>(below)};
  }
};

std::vector<double> bin(std::span<const double> values, Grid grid) {
  std::vector<double> masses(kPoints);
  for (const double value : values) {
    const auto [below, fraction] = grid.place(value);
    masses[below] += 1 - fraction;
    masses[below + 1] += fraction;
  }
  return masses;
}

/// Scanners round their readings, so most points have no mass, and spreading the rest beats a Fourier
/// transform.
std::vector<double> smooth(std::span<const double> masses, double half_width) {
  const auto reach = static_cast<std::size_t>(half_width);
  std::vector<double> kernel(2 * reach + 1);
  for (std::size_t lag = 0; lag <= reach; ++lag) {
    const double distance = static_cast<double>(lag) / half_width;
    kernel[reach - lag] = kernel[reach + lag] = 1 - distance * distance;
  }
  std::vector<double> padded(masses.size() + 2 * reach);
  for (std::size_t i = 0; i < masses.size(); ++i) {
    const double mass = masses[i];
    if (mass == 0) continue;
    for (std::size_t k = 0; k < kernel.size(); ++k) padded[i + k] += mass * kernel[k];
  }
  const auto inner = std::span(padded).subspan(reach, masses.size());
  return {inner.begin(), inner.end()};
}

}  // namespace

double density_mode(std::span<const double> sorted) {
  const double width = bandwidth(sorted);
  const double low = sorted.front() - 7 * width;
  const double high = sorted.back() + 7 * width;
  const Grid grid{low, (high - low) / kIntervals};
  // The reference spaces the kernel's lags a little closer than the grid's points.
  const double lag_step = 2 * (high - low) / (2 * kPoints - 1);
  const std::vector<double> density = smooth(bin(sorted, grid), width * std::sqrt(5.0) / lag_step);

  const double first = low + 4 * width;
  const double step = (high - 4 * width - first) / kIntervals;
  double mode = first;
  double peak = 0;
  for (std::size_t i = 0; i < kPoints; ++i) {
    const double point = first + static_cast<double>(i) * step;
    const auto [below, fraction] = grid.place(point);
    const double height = density[below] + fraction * (density[below + 1] - density[below]);
    if (height > peak) {
      peak = height;
      mode = point;
    }
  }
  return mode;
}

}  // namespace foldrank
