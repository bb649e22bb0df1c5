#include "numeric/lowess.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/chebyshev.hpp"
#include "numeric/lanes.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

// As fractions of the reach: nearer than the first has full weight, and further than the second has none.
constexpr double kNear = 0.001;
constexpr double kFar = 0.999;
/// Lines are fitted about this fraction of the range apart, and interpolated between.
constexpr double kKnotSpacing = 0.01;

/// Points are taken in runs of this many.
constexpr std::size_t kRun = 192;
/// A tricube times a square is a polynomial of 12 terms.
static_assert(kChebyshevTerms >= 12);

/// In ascending order of x.
struct Points {
  std::vector<double> x = {};
  std::vector<double> y = {};
  std::vector<double> robustness = {};
  std::vector<std::uint32_t> rows;  ///< Where each was given.

  double range() const { return x.back() - x.front(); }
  std::size_t count_up_to(double position) const { return std::ranges::upper_bound(x, position) - x.begin(); }
};

Points finite_points(std::span<const double> x, std::span<const double> y,
                     std::span<const std::uint32_t> order) {
  Points points{.x = std::vector<double>(order.size()),
                .y = std::vector<double>(order.size()),
                .rows = {order.begin(), order.end()}};
  const std::span<double> to_x = points.x;
  const std::span<double> to_y = points.y;
  const std::span<std::uint32_t> rows = points.rows;
  std::size_t count = 0;
  for (const std::uint32_t i : order) {
    if (!std::isfinite(x[i] + y[i])) continue;
    to_x[count] = x[i];
    to_y[count] = y[i];
    rows[count++] = i;
  }
  points.x.resize(count);
  points.y.resize(count);
  points.robustness.assign(count, 1);
  return points;
}

/// A few made-up points that stand for a run: any polynomial of a few terms has the same weighted sum over
/// them as over the run. On either side of a knot, every sum that its line needs is of such a polynomial.
struct StandIns {
  ChebyshevRow offset;  ///< From the run's first x.
  ChebyshevRow weight;
  ChebyshevRow weighted_y;
};

FOLDRANK_HOT StandIns stand_ins(const double* x, const double* y, const double* robustness) {
  const double half = (x[kRun - 1] - x[0]) / 2;
  const double scale = half > 0 ? 1 / half : 0;
  std::array<Lanes, kChebyshevTerms> weights{};
  std::array<Lanes, kChebyshevTerms> heights{};
  for (std::size_t i = 0; i < kRun; i += 2) {
    const Lanes place = (load_lanes(x + i) - x[0]) * scale - 1;
    const Lanes height = load_lanes(y + i);
    Lanes term = load_lanes(robustness + i);
    Lanes before = term * place;
    for (std::size_t degree = 0; degree < kChebyshevTerms; ++degree) {
      weights[degree] += term;
      heights[degree] += term * height;
      before = std::exchange(term, 2 * place * term - before);
    }
  }
  const auto each = [](const auto& values, auto change) {
    ChebyshevRow row{};
    std::ranges::transform(values, row.begin(), change);
    return row;
  };
  return {.offset = each(chebyshev_nodes(), [&](double node) { return half * (1 + node); }),
          .weight = weights_at_nodes(each(weights, total)),
          .weighted_y = weights_at_nodes(each(heights, total))};
}

/// The height at point `knot` of the tricube-weighted line through the points from `first` within `reach`.
FOLDRANK_HOT double local_line(const Points& points, std::span<const StandIns> runs, std::size_t knot,
                               std::size_t first, double reach) {
  const double* x = points.x.data();
  const double* y = points.y.data();
  const double* robustness = points.robustness.data();
  const double centre = x[knot];
  const double near = kNear * reach;
  const double far = kFar * reach;
  const double scale = reach > 0 ? 1 / reach : 0;
  Lanes weights{}, sum_x{}, sum_y{}, sum_xx{}, sum_xy{};
  const auto add = [&](Lanes offset, Lanes weight, Lanes weighted_y) {
    const Lanes distance = magnitude(offset);
    const Lanes fraction = where(distance > near, distance * scale);
    const Lanes taper = where(distance <= far, 1 - fraction * fraction * fraction);
    const Lanes tricube = taper * taper * taper;
    const Lanes moment = tricube * offset;
    weights += tricube * weight;
    sum_x += moment * weight;
    sum_y += tricube * weighted_y;
    sum_xx += moment * weight * offset;
    sum_xy += moment * weighted_y;
  };
  const auto is_smooth = [&](double low, double high) {
    return low == high || (low > near && high <= far) || (low >= -far && high < -near);
  };
  const std::size_t end = points.count_up_to(centre + reach);
  for (std::size_t i = first; i < end;) {
    const std::size_t stop = std::min(end, (i / kRun + 1) * kRun);
    if (stop - i == kRun && is_smooth(x[i] - centre, x[stop - 1] - centre)) {
      const StandIns& run = runs[i / kRun];
      for (std::size_t k = 0; k < kChebyshevTerms; k += 2)
        add(load_lanes(&run.offset[k]) + (x[i] - centre), load_lanes(&run.weight[k]),
            load_lanes(&run.weighted_y[k]));
    } else {
      for (; i + 1 < stop; i += 2)
        add(load_lanes(x + i) - centre, load_lanes(robustness + i),
            load_lanes(robustness + i) * load_lanes(y + i));
      if (i < stop) add(Lanes{x[i] - centre}, Lanes{robustness[i]}, Lanes{robustness[i] * y[i]});
    }
    i = stop;
  }

  const double weight = total(weights);
  if (weight <= 0) return y[knot];
  const double mean_x = total(sum_x) / weight;
  const double mean_y = total(sum_y) / weight;
  const double spread = total(sum_xx) / weight - mean_x * mean_x;
  if (!(std::sqrt(spread) > kNear * points.range())) return mean_y;
  return mean_y - mean_x * (total(sum_xy) / weight - mean_x * mean_y) / spread;
}

Polyline smooth(const Points& points, double span) {
  const std::vector<double>& x = points.x;
  if (x.size() < 2) return {x, points.y};
  const auto window = std::clamp<std::size_t>(
      static_cast<std::size_t>(span * static_cast<double>(x.size()) + 1e-7), 2, x.size());
  std::vector<StandIns> runs;
  for (std::size_t i = 0; i + kRun <= x.size(); i += kRun)
    runs.push_back(stand_ins(&x[i], &points.y[i], &points.robustness[i]));

  Polyline curve;
  for (std::size_t knot = 0; knot < x.size();) {
    const auto starts = std::span(x).first(x.size() - window);
    const std::size_t first =
        std::ranges::partition_point(
            starts, [&](const double& start) { return x[knot] - start > (&start)[window] - x[knot]; }) -
        starts.begin();
    const double reach = std::max(x[knot] - x[first], x[first + window - 1] - x[knot]);
    curve.x.push_back(x[knot]);
    curve.y.push_back(local_line(points, runs, knot, first, reach));
    knot = std::max(points.count_up_to(x[knot]),
                    points.count_up_to(x[knot] + kKnotSpacing * points.range()) - 1);
  }
  return curve;
}

/// Calls visit(i, the curve's height) for each point, which must all lie between its first and last knots.
template <class Visit>
void for_each_height(const Points& points, const Polyline& curve, Visit visit) {
  const std::span<const double> x = points.x;
  std::size_t i = 0;
  for (std::size_t right = 1; right < curve.x.size(); ++right) {
    const double left = curve.x[right - 1];
    const double height = curve.y[right - 1];
    const double slope = (curve.y[right] - height) / (curve.x[right] - left);
    for (const double stop = curve.x[right]; x[i] < stop; ++i) visit(i, height + slope * (x[i] - left));
  }
  for (; i < x.size(); ++i) visit(i, curve.y.back());
}

/// Weighs points down by their distance from the curve. False if the curve already fits most of them.
bool reweigh(Points& points, const Polyline& curve) {
  std::vector<double> errors = points.y;
  for_each_height(points, curve,
                  [&](std::size_t i, double height) { errors[i] = std::abs(errors[i] - height); });
  const double reach = 6 * median(errors);
  if (errors.size() < 2 || reach <= 1e-7 * mean(errors)) return false;
  std::ranges::transform(errors, points.robustness.begin(), [&](double error) {
    if (error <= kNear * reach) return 1.0;
    const double taper = 1 - (error / reach) * (error / reach);
    return error <= kFar * reach ? taper * taper : 0.0;
  });
  return true;
}

}  // namespace

double Polyline::at(double position) const {
  if (x.empty() || is_missing(position)) return kMissing;
  if (position <= x.front()) return y.front();
  if (position >= x.back()) return y.back();
  // Bisection without branches, which voom would mispredict for every cell.
  std::size_t left = 0;
  for (std::size_t length = x.size(); length > 1; length -= length / 2) {
    left += x[left + length / 2] <= position ? length / 2 : 0;
  }
  return y[left] + (y[left + 1] - y[left]) * ((position - x[left]) / (x[left + 1] - x[left]));
}

Polyline lowess(std::span<const double> x, std::span<const double> y, double span, int robustness_rounds) {
  Points points = finite_points(x, y, ascending_order(x));
  Polyline curve = smooth(points, span);
  for (int round = 0; round < robustness_rounds && reweigh(points, curve); ++round)
    curve = smooth(points, span);
  return curve;
}

std::vector<double> lowess_heights(std::span<const double> x, std::span<const double> y,
                                   std::span<const std::uint32_t> order, double span) {
  const Points points = finite_points(x, y, order);
  std::vector<double> heights(x.size(), kMissing);
  for_each_height(
      points, smooth(points, span),
      [to = heights.data(), &rows = points.rows](std::size_t i, double height) { to[rows[i]] = height; });
  return heights;
}

}  // namespace foldrank
