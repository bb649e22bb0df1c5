#include <gtest/gtest.h>

#include <cmath>

#include "base/missing.hpp"
#include "quality/components.hpp"
#include "quality/correlation.hpp"
#include "quality/heat_map.hpp"
#include "quality/subsets.hpp"

namespace foldrank {
namespace {

using Values = std::vector<double>;
using Indices = std::vector<std::size_t>;

TEST(Subsets, MostVariableSkipsConstantAndMostlyMissingRows) {
  const Matrix values = Matrix::from_rows(
      Values{1, 2, 3, 4, 5, 7, 7, 7, 7, 7, 0, 99, kMissing, kMissing, kMissing, 0, 9, 0, 9, kMissing}, 5);
  EXPECT_EQ(most_variable(row_variances(values, {}), 9), (Indices{3, 0}));
}

TEST(Subsets, EvenSpacingReachesAcrossALargeMatrix) {
  EXPECT_EQ(evenly_spaced(3, 9), (Indices{0, 1, 2}));
  EXPECT_EQ(evenly_spaced(100'000'000, 100).back(), 99'000'000U);
}

TEST(Components, EqualEigenvaluesAreAllFound) {
  const auto components =
      principal_components(Matrix::from_rows(Values{1, 0, 0, 0, 1, 0, 0, 0, 1}, 3), 6).finish();
  ASSERT_EQ(components.size(), 2U);
  for (const auto& component : components) EXPECT_NEAR(component.variance_share, 0.5, 1e-14);
}

TEST(Components, ConstantValuesHaveNone) {
  EXPECT_TRUE(principal_components(Matrix::from_rows(Values{2, 2, 2}, 3), 6).finish().empty());
}

TEST(Correlation, UsesTheFeaturesThatBothSamplesHave) {
  const Matrix values = Matrix::from_rows(Values{1, 6, 2, 4, 3, 2, 50, kMissing, kMissing, 80}, 2);
  EXPECT_NEAR(correlate_samples(values).finish().values[1], -1, 1e-12);
}

TEST(Clustering, OneItemIsATreeWithNoMerges) {
  const Dendrogram tree = cluster_rows(Matrix::from_rows(Values{1, 2}, 2), Linkage::average).finish();
  EXPECT_TRUE(tree.height.empty());
  EXPECT_EQ(tree.order, Indices{0});
}

TEST(Clustering, RowsWithNothingInCommonAreFurthestApart) {
  const Matrix values = Matrix::from_rows(Values{0, kMissing, kMissing, 4, 1, 1}, 2);
  EXPECT_EQ(cluster_rows(values, Linkage::complete).finish().height, (Values{std::sqrt(2), std::sqrt(18)}));
}

TEST(HeatMap, AConstantRowBecomesZeros) {
  Matrix values = Matrix::from_rows(Values{0.1, 0.1, 0.1}, 3);
  standardise_rows(values, true);
  for (const double value : values.row(0)) EXPECT_EQ(value, 0);
}

}  // namespace
}  // namespace foldrank
