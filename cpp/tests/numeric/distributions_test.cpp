#include "numeric/distributions.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/missing.hpp"

namespace foldrank {
namespace {

/// A df1 that is not whole takes the general incomplete beta.
double general_f_tail(double f, double df1, double df2) {
  return f_upper_tail(f, std::nextafter(df1, 0), df2);
}

TEST(Distributions, TheQuickFTailEqualsTheIncompleteBeta) {
  for (const double df1 : {2, 3, 4, 7, 50, 99}) {
    for (const double df2 : {0.7, 2.0, 17.3, 198.6, 2000.0, 1e6}) {
      for (int step = -30; step < 45; ++step) {
        const double f = std::pow(1.3, step);
        const double expected = general_f_tail(f, df1, df2);
        ASSERT_NEAR(f_upper_tail(f, df1, df2), expected, (1e-12 + 1e-15 * df2) * expected + 1e-300)
            << f << " on " << df1 << " and " << df2;
      }
    }
  }
}

TEST(Distributions, TheQuickTTailEqualsTheIncompleteBeta) {
  for (const double df : {0.1, 0.7, 1.0, 2.0, 4.3, 17.0, 31.9, 32.0, 198.6, 2000.0, 99e3, 1e7}) {
    for (int step = -60; step < 90; ++step) {
      const double t = std::pow(1.09, step);
      const double expected = general_f_tail(t * t, 1, df);
      // The general function itself loses digits in proportion to df.
      const double tolerance = 1e-12 + 1e-15 * df;
      ASSERT_NEAR(t_two_sided_p(t, df), expected, tolerance * expected + 1e-300) << t << " on " << df;
    }
  }
}

TEST(Distributions, TheTTailAtItsLimits) {
  EXPECT_EQ(t_upper_tail(0, 5), 0.5);
  EXPECT_EQ(t_upper_tail(HUGE_VAL, 5), 0);
  EXPECT_EQ(t_upper_tail(-HUGE_VAL, 5), 1);
  EXPECT_NEAR(t_upper_tail(-1, 1), 0.75, 1e-15);
  EXPECT_EQ(t_upper_tail(2, HUGE_VAL), normal_cdf(-2));
  EXPECT_TRUE(is_missing(t_upper_tail(1, 0)));
  EXPECT_TRUE(is_missing(t_upper_tail(kMissing, 5)));
}

TEST(Distributions, TheLogFTailGoesBeyondTheSmallestDouble) {
  // On 2 and d degrees of freedom, the tail is (1 + 2f/d)^(−d/2).
  for (const double f : {3.0, 1e6})
    EXPECT_NEAR(f_log_upper_tail(f, 2, 500), -250 * std::log1p(f / 250), 1e-9);
}

TEST(Distributions, FQuantilesInvertTheTail) {
  for (const double df2 : {3.5, HUGE_VAL}) {
    EXPECT_NEAR(f_upper_tail(f_upper_quantile(0.1, 4, df2), 4, df2), 0.1, 1e-13);
    EXPECT_NEAR(f_upper_tail(1 / f_lower_quantile(0.1, 4, df2), df2, 4), 0.1, 1e-13);
  }
}

}  // namespace
}  // namespace foldrank
