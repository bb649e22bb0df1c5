#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "base/problem.hpp"
#include "stability/permutation.hpp"
#include "stability/resampling.hpp"

namespace foldrank {
namespace {

/// One digit for each column.
Factor factor(std::string_view digits) {
  Factor result;
  for (const char digit : digits) result.codes.push_back(digit - '0');
  for (int level = 0; level <= std::ranges::max(result.codes); ++level)
    result.levels.push_back(std::to_string(level));
  return result;
}

/// How many columns are kept for each level of the group and of `other`, as one digit each.
std::string kept_counts(const Design& design, const Factor& other, const ColumnList& left_out) {
  std::string counts(design.group.levels.size() * other.levels.size(), '0');
  const Design rest = without_columns(design, left_out);
  for (std::size_t j = 0; j < other.codes.size(); ++j) {
    if (rest.group.codes[j] >= 0) ++counts[rest.group.codes[j] * other.levels.size() + other.codes[j]];
  }
  return counts;
}

Resampling resamples_of(const Design& design, std::size_t count, std::uint32_t seed) {
  return draw_resamples(design, {{difference(design, {0, 1})}}, count, seed);
}

std::vector<Labelling> labellings_of(const Design& design, std::size_t count, std::uint32_t seed) {
  return draw_labellings(design, {{difference(design, {0, 1})}}, count, seed);
}

TEST(Resampling, HalvesShareNoSampleAndTakeHalfOfEveryGroupInEveryBatch) {
  const Design design{.group = factor("00000011111122"), .batches = {factor("00001100111100")}};
  const auto [left_out, halves] = resamples_of(design, 20, 1);
  ASSERT_TRUE(halves);
  EXPECT_EQ(std::set(left_out.begin(), left_out.end()).size(), 20U);
  for (std::size_t i = 0; i < left_out.size(); ++i) {
    EXPECT_EQ(kept_counts(design, design.batches[0], left_out[i]), "211210");
    EXPECT_EQ(std::ranges::find_first_of(left_out[i], left_out[i ^ 1U]), left_out[i].end());
  }
  EXPECT_EQ(resamples_of(design, 20, 1).left_out, left_out);
  EXPECT_NE(resamples_of(design, 20, 2).left_out, left_out);
}

TEST(Resampling, KeepsPairsWhole) {
  const Design design{.group = factor("00001111"), .pair = factor("01230123")};
  const Resampling resampling = resamples_of(design, 20, 1);
  EXPECT_EQ(resampling.left_out.size(), 6U);
  for (const ColumnList& left_out : resampling.left_out) {
    const std::string counts = kept_counts(design, *design.pair, left_out);
    EXPECT_EQ(counts.substr(0, 4), counts.substr(4));
    EXPECT_EQ(left_out.size(), 4U);
  }
}

TEST(Resampling, ASmallStudyGetsEveryResampleThatKeepsAVariance) {
  const Resampling three = resamples_of({.group = factor("000111")}, 20, 1);
  EXPECT_FALSE(three.halves);
  EXPECT_EQ(three.left_out.size(), 9U);

  const Design adjusted{.group = factor("00001111"),
                        .covariates = {{"x", {1, 5, 2, 7, 3, 4, 9, 1}}, {"y", {2, 1, 8, 3, 3, 9, 1, 6}}}};
  const Resampling most = resamples_of(adjusted, 20, 1);
  EXPECT_FALSE(most.halves);
  EXPECT_EQ(most.left_out.size(), 16U);

  EXPECT_THROW(resamples_of({.group = factor("0011")}, 20, 1), ProblemError);
}

TEST(Labellings, AreDistinctUpToTheirMirrorImage) {
  EXPECT_EQ(labellings_of({.group = factor("000111")}, 20, 1).size(), 20U / 2 - 1);
  EXPECT_EQ(labellings_of({.group = factor("00111")}, 20, 1).size(), 10U - 1);
  EXPECT_EQ(labellings_of({.group = factor("00001111"), .pair = factor("01230123")}, 20, 1).size(),
            16U / 2 - 1);
  EXPECT_THROW(labellings_of({.group = factor("01")}, 20, 1), ProblemError);
}

TEST(Labellings, StayWithinBatchesAndLeaveOtherGroupsAlone) {
  Design design{.group = factor("0000111122"), .batches = {factor("0001011101")}};
  const auto labellings = labellings_of(design, 20, 1);
  EXPECT_EQ(labellings.size(), 4U * 4 - 1);
  for (const Labelling& labelling : labellings) {
    design.group.codes = labelling;
    EXPECT_EQ(kept_counts(design, design.batches[0], {}), "311311");
    EXPECT_EQ(labelling[8] + labelling[9], 4);
  }
}

}  // namespace
}  // namespace foldrank
