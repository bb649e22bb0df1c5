#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "numeric/gridded_polyline.hpp"
#include "numeric/lowess.hpp"
#include "numeric/random.hpp"
#include "numeric/ranks.hpp"
#include "numeric/spline.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

using Values = std::vector<double>;

TEST(Lowess, EqualsRWithTiesAndAnOutlier) {
  const Values x{6, 1, 2, 2, 3, 4, 5, 6, 6, 6, 8, 9, 10, 7};
  const Values y{5, 1, 3, 2, 2, 30, 6, 7, 4, 6, 9, 7, 12, kMissing};
  // lowess(x[-14], y[-14], f = 0.6, iter = 3)
  const Values expected{1.20508943132, 2.08753775353, 3.11522545127,  4.00000000000, 6.00000000000,
                        5.50000000000, 9.00000000000, 10.22098180074, 11.75673364894};
  const Polyline curve = lowess(x, y, 0.6, 3);
  ASSERT_EQ(curve.x, (Values{1, 2, 3, 4, 5, 6, 8, 9, 10}));
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(curve.y[i], expected[i], 1e-10);
}

TEST(Lowess, FewOrIdenticalPoints) {
  EXPECT_TRUE(is_missing(lowess(Values{}, Values{}, 0.5, 3).at(1)));
  EXPECT_EQ(lowess(Values{2}, Values{7}, 0.5, 3).at(1), 7);
  EXPECT_EQ(lowess(Values{2, 2, 2}, Values{1, 2, 6}, 0.5, 0).at(2), 3);
}

TEST(GriddedPolyline, IsThePolyline) {
  const std::vector<Polyline> lines{{{2}, {5}}, {{-3, -2.9999, -2.9998, 0, 1, 40}, {5, 7, 3, 4, 4, -1}}};
  for (const Polyline& line : lines) {
    const GriddedPolyline gridded(line);
    for (const double knot : line.x) {
      for (const double offset : {-100.0, -0.4, -5e-5, 0.0, 5e-5, 0.4, HUGE_VAL})
        EXPECT_NEAR(gridded.at(knot + offset), line.at(knot + offset), 1e-12);
    }
    EXPECT_TRUE(is_missing(gridded.at(kMissing)));
  }
  EXPECT_TRUE(is_missing(GriddedPolyline(Polyline{}).at(1)));
}

/// The tricube-weighted line through the nearest points, one point at a time.
double line_at(const Values& x, const Values& y, double centre, std::size_t window) {
  auto distances = tabulate(x.size(), [&](std::size_t i) { return std::abs(x[i] - centre); });
  std::ranges::sort(distances);
  double weights = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double offset = x[i] - centre;
    const double fraction = std::abs(offset) / distances[window - 1];
    const double weight = fraction <= 0.001   ? 1
                          : fraction <= 0.999 ? std::pow(1 - std::pow(fraction, 3), 3)
                                              : 0;
    weights += weight;
    sum_x += weight * offset;
    sum_y += weight * y[i];
    sum_xx += weight * offset * offset;
    sum_xy += weight * offset * y[i];
  }
  return (sum_xx * sum_y - sum_x * sum_xy) / (weights * sum_xx - sum_x * sum_x);
}

TEST(Lowess, ManyPointsGiveTheLinesThatEachPointDoes) {
  Random random(1);
  // A floor makes whole runs of equal x.
  const auto x = tabulate(3000, [&](std::size_t) { return 1000 + std::max(random.normal(), -1.0); });
  const auto y = tabulate(x.size(), [&](std::size_t i) { return std::sin(3 * x[i]) + random.normal(); });
  const Polyline curve = lowess(x, y, 0.5, 0);
  for (std::size_t knot = 0; knot < curve.x.size(); knot += 3)
    EXPECT_NEAR(curve.y[knot], line_at(x, y, curve.x[knot], 1500), 1e-11) << knot;
  const Values heights = lowess_heights(x, y, ascending_order(x), 0.5);
  for (std::size_t i = 0; i < x.size(); ++i) ASSERT_NEAR(heights[i], curve.at(x[i]), 1e-12);
}

TEST(Polyline, IsStraightBetweenKnotsAndLevelBeyond) {
  const Polyline line{{0, 1, 3}, {5, 7, 3}};
  EXPECT_EQ(tabulate(6, [&](std::size_t i) { return line.at(static_cast<double>(i) - 1); }),
            (Values{5, 5, 7, 5, 3, 3}));
}

TEST(Spline, ReproducesALineAndExtendsIt) {
  const SplineFit fit =
      natural_spline(Values{1, 2, 4, 5, 8, 9, 20}, Values{3, 5, 9, 11, 17, 19, kMissing}, 4);
  EXPECT_EQ(fit.parameters, 4);
  EXPECT_NEAR(fit.fitted[2], 9, 1e-12);
  EXPECT_NEAR(fit.fitted[6], 41, 1e-11);
}

TEST(Spline, KnotsThatCoincideCountOnce) {
  EXPECT_EQ(natural_spline(Values{1, 1, 1, 1, 2, 3, 4}, Values{1, 2, 3, 4, 5, 6, 7}, 4).parameters, 3);
  EXPECT_EQ(natural_spline(Values{1, 1, 1}, Values{1, 2, 3}, 4).parameters, 1);
}

}  // namespace
}  // namespace foldrank
