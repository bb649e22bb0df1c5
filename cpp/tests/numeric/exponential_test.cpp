#include "numeric/exponential.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <tuple>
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
    auto twos = values;
    exponentiate(powers);
    raise_two_to(twos);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double exact = std::exp(values[i]);
      ASSERT_NEAR(powers[i], exact, 2 * (std::nextafter(exact, HUGE_VAL) - exact)) << values[i];
      const double two = std::exp2(values[i]);
      ASSERT_NEAR(twos[i], two, 2 * (std::nextafter(two, HUGE_VAL) - two)) << values[i];
    }
  }
}

TEST(Exponential, MeetsItsLimits) {
  for (const auto& [raise, lowest, highest] :
       {std::tuple(&exponentiate, -800.0, 711.0), std::tuple(&raise_two_to, -1200.0, 1025.0)}) {
    std::vector<double> values{kMissing, 0, lowest, -HUGE_VAL, highest, HUGE_VAL};
    raise(values);
    EXPECT_TRUE(is_missing(values.front()));
    EXPECT_EQ(std::vector(values.begin() + 1, values.end()),
              (std::vector<double>{1, 0, 0, HUGE_VAL, HUGE_VAL}));
  }
}

}  // namespace
}  // namespace foldrank
