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

TEST(Logarithm, IsWithinTwoUnitsInTheLastPlace) {
  Random random(1);
  for (const double reach : {1e-9, 0.5, 3.0, 740.0}) {
    const auto values =
        tabulate(5001, [&](std::size_t) { return std::exp(reach * (1.9 * random.uniform() - 1)); });
    auto logs = values;
    take_logarithms(logs);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double exact = std::log(values[i]);
      ASSERT_NEAR(logs[i], exact, 2 * (std::nextafter(std::abs(exact), HUGE_VAL) - std::abs(exact)))
          << values[i];
    }
  }
}

TEST(Logarithm, MeetsItsLimits) {
  std::vector<double> values{kMissing, -1, 1, 0, HUGE_VAL};
  take_logarithms(values);
  EXPECT_TRUE(is_missing(values[0]) && is_missing(values[1]));
  EXPECT_EQ(std::vector(values.begin() + 2, values.end()), (std::vector<double>{0, -HUGE_VAL, HUGE_VAL}));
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
