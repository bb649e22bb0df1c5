#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "affy/density_mode.hpp"
#include "affy/dfw.hpp"
#include "affy/median_polish.hpp"
#include "affy/rma_background.hpp"
#include "numeric/random.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

using Values = std::vector<double>;

Values sorted_normals(std::size_t count, double centre, double deviation) {
  Random random(1);
  Values values(count);
  for (double& value : values) value = centre + deviation * random.normal();
  std::ranges::sort(values);
  return values;
}

TEST(NetworkMedians, EqualSelectionAtEveryLength) {
  Random random(1);
  NetworkMedians networks;
  for (std::size_t length = 1; length < 300; length += length < 40 ? 1 : 27) {
    Values values(3 * length);
    for (double& value : values) value = std::round(30 * random.normal());
    Values medians(3);
    networks.find(values, length, 1, medians);
    for (std::size_t k = 0; k < medians.size(); ++k) {
      EXPECT_EQ(medians[k], median_in_place(std::span(values).subspan(k * length, length))) << length;
    }
  }
}

TEST(MedianPolish, RecoversArrayEffectsDespiteAnOutlier) {
  Values probes{5, 6, 8, 7, 8, 10, 4, 5, 70};
  Values expression(3);
  MedianPolish().summarise(probes, expression);
  EXPECT_EQ(expression, (Values{5, 6, 8}));
}

TEST(Dfw, WeighsTwoProbesEqually) {
  Values expression(2);
  summarise_dfw(Values{4, 6, 6, 10}, expression);
  EXPECT_DOUBLE_EQ(expression[0], 5);
  EXPECT_DOUBLE_EQ(expression[1], 5 + 0.01 * 27 * 3 / std::sqrt(2));
}

TEST(Dfw, LeavesAnUnchangingSetAtItsMean) {
  Values expression(2);
  summarise_dfw(Values{4, 4, 6, 6, 8, 8}, expression);
  EXPECT_DOUBLE_EQ(expression[0], 6);
  EXPECT_DOUBLE_EQ(expression[1], 6);
}

TEST(DensityMode, FindsThePeak) {
  EXPECT_NEAR(density_mode(sorted_normals(1000, 50, 2)), 50, 1);
  EXPECT_NEAR(density_mode(Values{7, 7, 7}), 7, 0.01);
}

TEST(RmaBackground, KeepsOrderAndSignEvenFarBelowTheNoise) {
  Values values = sorted_normals(8000, 5000, 1);
  values.front() = 4000;
  correct_rma_background(values);
  EXPECT_TRUE(std::ranges::is_sorted(values));
  EXPECT_GT(values.front(), 0);
}

}  // namespace
}  // namespace foldrank
