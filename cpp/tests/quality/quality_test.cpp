#include <gtest/gtest.h>

#include <cmath>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "quality/adjustment.hpp"
#include "quality/boxes.hpp"
#include "quality/components.hpp"
#include "quality/correlation.hpp"
#include "quality/distances.hpp"
#include "quality/heat_map.hpp"
#include "quality/subsets.hpp"
#include "read/reshape.hpp"
#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

using Indices = std::vector<std::size_t>;

double scattered(std::size_t index) { return std::sin(static_cast<double>(index * index)); }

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

TEST(Components, AreTheSameWhenTheSamplesAreTooManyToSquare) {
  // Each sample 70 times over leaves every share as it was.
  const auto shares = [](std::size_t times) {
    const Values cells = tabulate(40 * times, [&](std::size_t cell) { return scattered(cell / times); });
    return principal_components(Matrix::from_rows(cells, 10 * times), 3).finish();
  };
  const auto [few, many] = std::pair(shares(1), shares(70));
  ASSERT_EQ(many.size(), 3U);
  for (std::size_t k = 0; k < 3; ++k) EXPECT_NEAR(many[k].variance_share, few[k].variance_share, 1e-12);
}

TEST(Components, SharesAreCountedAsIfAllWereFound) {
  const Matrix values = noise(70, 101, 0.02);
  const auto found = principal_components(values, 3).finish();
  const auto count = [&](Values times) {
    for (std::size_t k = 0; k < times.size(); ++k) times[k] *= found[k].variance_share;
    return count_above_components(values.clone(), times).finish();
  };
  EXPECT_EQ(count({3, 2, 2}), 3U);
  EXPECT_EQ(count({3, 1 + 1e-9, 1 + 1e-9}), 3U);
  EXPECT_EQ(count({3, 1 + 1e-9, 1 - 1e-9}), 2U);
  EXPECT_EQ(count({1 - 1e-9, 1 + 1e-9, 1 + 1e-9}), 0U);
}

TEST(Distances, KeepTheirDigitsBetweenNearItems) {
  // The first of 17 items and the last differ in one place.
  Values cells = tabulate(85, [](std::size_t cell) { return 9 + scattered(cell % 80); });
  cells.back() += 1e-6;
  EXPECT_NEAR(distances_between(Panels::of_rows(Matrix::from_rows(cells, 5))).finish()[16], 1e-6, 1e-14);
}

TEST(Distances, EqualTheSumsTakenPairByPair) {
  constexpr std::size_t kItems = 19;
  constexpr std::size_t kLength = 131;
  // Only the middle panel has gaps.
  const Values cells = tabulate(kItems * kLength, [](std::size_t cell) {
    return cell / kLength / 8 == 1 && cell % 5 == 0 ? kMissing : scattered(cell);
  });
  const Matrix values = Matrix::from_rows(cells, kLength);
  const Values distances = distances_between(Panels::of_rows(values)).finish();
  EXPECT_EQ(distances, distances_between(Panels::of_columns(transpose(values))).finish());
  for (std::size_t pair = 0; pair < distances.size(); ++pair) {
    const Values squares = present_values(tabulate(kLength, [&](std::size_t j) {
      return std::pow(values.row(pair / kItems)[j] - values.row(pair % kItems)[j], 2);
    }));
    EXPECT_NEAR(distances[pair], std::sqrt(mean(squares) * kLength), 1e-12);
  }
}

TEST(Adjustment, PairsAreTakenOutAsABatchOfTheSameLevelsIs) {
  const Matrix values = noise(20, 16, 0.1);
  Design design = paired("ABABABCABC-ABBAB", "11223344555666--");
  design.covariates = {{"rin", tabulate(16, scattered)}};
  design.trend = Covariate{"dose", tabulate(16, [](std::size_t j) { return static_cast<double>(j % 5); })};
  Design as_batch = design;
  as_batch.batches = {*std::exchange(as_batch.pair, std::nullopt)};
  const Matrix first = without_nuisance(values, design).finish();
  const Matrix second = without_nuisance(values, as_batch).finish();
  for (std::size_t j = 0; j < values.columns(); ++j) expect_close(first.column(j), second.column(j));
}

TEST(Adjustment, CrossedAndNestedBatchesLeaveNoTrace) {
  Design design = batched("ABABABABABABABAB", "1111222233334444");
  design.batches.push_back(factor("site", "xxxxxxxxyyyyyyyy"));
  design.batches.push_back(factor("day", "abcabcabcabcabca"));
  design.covariates = {{"rin", tabulate(16, scattered)}};
  Matrix values = noise(20, 16);
  const Matrix plain = without_nuisance(values, design).finish();
  add_nuisance_effects(values, design, 3);
  const Matrix shifted = without_nuisance(values, design).finish();
  for (std::size_t i = 0; i < values.rows(); ++i) {
    const auto gaps = tabulate(16, [&](std::size_t j) { return shifted.row(i)[j] - plain.row(i)[j]; });
    expect_close(gaps, Values(16, gaps[0]));
  }
}

TEST(Adjustment, GroupsThatNoPairLinksKeepTheirMeans) {
  // The patients lie 1, −1, 3, −2 and −1 from their arms' levels of 10 and 20, and the second sample is 4
  // higher.
  const Matrix values = Matrix::from_rows(Values{11, 15, 9, 13, 23, 27, 18, 22, 19, 23}, 10);
  const Matrix adjusted = without_nuisance(values, paired("ABABCDCDCD", "1122334455")).finish();
  const auto row = adjusted.row(0);
  expect_close({row.begin(), row.end()}, {10, 14, 10, 14, 20, 24, 20, 24, 20, 24});
}

TEST(Components, ConstantValuesHaveNone) {
  EXPECT_TRUE(principal_components(Matrix::from_rows(Values{2, 2, 2}, 3), 6).finish().empty());
}

TEST(Boxes, AreOfTheValuesAndOfThoseLessTheirRowsMedians) {
  for (const std::size_t samples : {1, 2, 9, 40, 641}) {
    for (const double missing : {0.0, 0.4}) {
      const Matrix values = noise(21, samples, missing);
      const SampleBoxes boxes = sample_boxes(values, Panels::of_columns(values)).finish();
      const auto medians =
          tabulate(values.rows(), [&](std::size_t i) { return median(present_values(values.row(i))); });
      for (std::size_t j = 0; j < samples; ++j) {
        const Values present = present_values(values.column(j));
        const auto relative = present_values(
            tabulate(values.rows(), [&](std::size_t i) { return values.row(i)[j] - medians[i]; }));
        expect_close(
            {boxes.distributions[j].low, boxes.relative[j].upper_quartile, boxes.relative[j].missing_share},
            {quantile(present, 0.05), quantile(relative, 0.75),
             1 - share_done(present.size(), values.rows())},
            1e-14);
      }
    }
  }
}

TEST(Correlation, UsesTheFeaturesThatBothSamplesHave) {
  const Matrix values = Matrix::from_rows(Values{1, 6, 2, 4, 3, 2, 50, kMissing, kMissing, 80}, 2);
  EXPECT_NEAR(correlate_samples(Panels::of_columns(values)).finish().values[1], -1, 1e-12);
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
