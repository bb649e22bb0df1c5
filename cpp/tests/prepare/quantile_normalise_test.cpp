#include "prepare/quantile_normalise.hpp"

#include <gtest/gtest.h>

#include "base/missing.hpp"

namespace foldrank {
namespace {

using Values = std::vector<double>;

void quantile_normalise(Matrix& matrix) {
  QuantileTarget target(matrix.rows());
  add_quantiles(target, matrix, {});
  apply_quantiles(target, matrix, {});
}

TEST(QuantileNormalise, TreatsTiesAndMissingValuesAsLimmaDoes) {
  Matrix matrix = Matrix::from_rows(Values{5, 4, 3, 2, 1, kMissing, 3, 4, 6, 4, 2, 8, 3, 9, 1}, 3);
  quantile_normalise(matrix);
  // normalizeQuantiles' result, in eighteenths.
  const Values expected{132, 78, 53, 24, 24, kMissing, 57, 78, 81, 87, 45, 132, 57, 132, 24};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double value = matrix.row(i / 3)[i % 3];
    EXPECT_TRUE(is_missing(expected[i]) ? is_missing(value) : std::abs(value - expected[i] / 18) < 1e-13)
        << i;
  }
}

TEST(QuantileNormalise, IgnoresAnEmptySample) {
  Matrix matrix = Matrix::from_rows(Values{1, kMissing, 5, 3, kMissing, 3}, 3);
  quantile_normalise(matrix);
  EXPECT_EQ(matrix.column(0), (Values{2, 4}));
  EXPECT_EQ(matrix.column(2), (Values{4, 2}));
}

}  // namespace
}  // namespace foldrank
