#include "counts/shrunken_dispersion.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "base/missing.hpp"

namespace foldrank {
namespace {

double variance_with(double residual) {
  std::vector<double> residuals{-3, -1.5, -0.75, 0.25, 0.5, 1.25};
  residuals.insert(residuals.end(), 20, residual);
  return variance_by_histogram(residuals, 2);
}

TEST(VarianceByHistogram, LeavesOutResidualsAtItsEdgesAndBeyond) {
  const double without = variance_with(kMissing);
  // The last double below 10 rounds up to 20 when it is measured from the first edge.
  for (const double residual : {std::nextafter(10.0, 0.0), 10.0, -10.0, HUGE_VAL})
    EXPECT_EQ(variance_with(residual), without) << residual;
  EXPECT_GT(variance_with(9.99), without);
}

}  // namespace
}  // namespace foldrank
