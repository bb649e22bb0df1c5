#include "numeric/exponential.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "base/missing.hpp"
#include "numeric/random.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

TEST(Exponential, IsWithinTwoUnitsInTheLastPlace) {
  Random random(1);
  for (const double reach : {1e-9, 1.0, 30.0, 707.0}) {
    const auto values = tabulate(1001, [&](std::size_t) { return reach * (2 * random.uniform() - 1); });
    auto powers = values;
    exponentiate(powers);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double exact = std::exp(values[i]);
      ASSERT_NEAR(powers[i], exact, 2 * (std::nextafter(exact, HUGE_VAL) - exact)) << values[i];
    }
  }
}

TEST(Exponential, MeetsItsLimits) {
  std::vector<double> values{kMissing, 0, -800, -HUGE_VAL, 711, HUGE_VAL};
  exponentiate(values);
  EXPECT_TRUE(is_missing(values.front()));
  EXPECT_EQ(std::vector(values.begin() + 1, values.end()),
            (std::vector<double>{1, 0, 0, HUGE_VAL, HUGE_VAL}));
}

}  // namespace
}  // namespace foldrank
