#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace foldrank {

struct Peak {
  double x;
  double value;
  double start_value;
};

/// The maximum of a smooth function that lies uphill of `start`, to about 0.001. It walks uphill and then
/// fits parabolas, and so takes half the evaluations of Boost's search, which cannot be given a start.
template <class Function>
Peak find_peak(Function function, double start, double lowest, double highest) {
  struct Point {
    double x;
    double value;
  };
  const auto at = [&](double x) {
    x = std::clamp(x, lowest, highest);
    return Point{x, function(x)};
  };
  const Point first = at(start);
  Point behind = first;
  Point best = at(first.x + (first.x + 0.25 > highest ? -0.25 : 0.25));
  if (best.value < behind.value) std::swap(best, behind);
  Point ahead = at(2 * best.x - behind.x);
  while (ahead.value > best.value) {
    behind = best;
    best = ahead;
    ahead = at(3 * best.x - 2 * behind.x);
  }
  if (ahead.x == best.x) return {best.x, best.value, first.value};

  auto [low, high] = std::minmax({behind.x, ahead.x});
  std::array<Point, 4> points{best, behind, ahead};
  for (int round = 0; round < 30; ++round) {
    const auto& [top, second, third, spare] = points;
    const double r = (top.x - second.x) * (top.value - third.value);
    const double q = (top.x - third.x) * (top.value - second.value);
    double x = top.x - ((top.x - second.x) * r - (top.x - third.x) * q) / (2 * (r - q));
    if (round > 0 && std::abs(x - top.x) < 3e-3) return {x, top.value, first.value};
    if (!(x > low && x < high)) x = (top.x + (top.x - low > high - top.x ? low : high)) / 2;
    if (std::abs(x - top.x) < 1e-3) x = top.x + (top.x - low > high - top.x ? -1e-2 : 1e-2);
    points.back() = at(x);
    if (spare.value > top.value) {
      (x > top.x ? low : high) = top.x;
    } else {
      (x > top.x ? high : low) = x;
    }
    std::ranges::sort(points, [](const Point& a, const Point& b) { return a.value > b.value; });
  }
  return {points[0].x, points[0].value, first.value};
}

}  // namespace foldrank
