#include "prepare/log_cpm.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/missing.hpp"

namespace foldrank {
namespace {

TEST(LogCpm, GivesTheCountsBack) {
  const std::vector<double> sizes{812.5, 3.1e6, 4.7e7, 9e9};
  const LogCpm scale(Matrix(0, sizes.size()), sizes);
  for (std::size_t j = 0; j < sizes.size(); ++j) {
    const auto round_trip = [&](double count) {
      std::vector<double> counts(sizes.size());
      scale.counts_of(std::vector(sizes.size(), scale.of(count, j)), counts);
      return counts[j];
    };
    for (int count = 0; count < 100'000'000; count += 1 + count / 50) ASSERT_EQ(round_trip(count), count);
    for (const double count : {0.000001, 0.37, 12.345, 98765.4321}) EXPECT_EQ(round_trip(count), count);
    for (const double count : {100.0 / 3, 7e11}) EXPECT_NEAR(round_trip(count), count, 1e-14 * count);
    EXPECT_TRUE(is_missing(round_trip(kMissing)));
  }
}

}  // namespace
}  // namespace foldrank
