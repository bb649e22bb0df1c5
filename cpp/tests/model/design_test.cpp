#include <stdexcept>

#include "base/problem.hpp"
#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

std::string refusal(const Design& design) {
  const Matrix matrix = noise(1, design.group.codes.size());
  try {
    const Model model = model_of(matrix, design);
  } catch (const ProblemError& error) {
    return error.problem().cause;
  }
  return "";
}

ModelSummary summary_of(const Design& design) {
  return model_of(noise(1, design.group.codes.size()), design).summary();
}

TEST(Design, AConfoundedBatchIsRefusedWithItsCrossTable) {
  Design design = batched("AAABBC", "xyxyxy");
  design.batches.push_back(factor("site", "112332"));
  EXPECT_EQ(refusal(design),
            "The groups are confounded with \"site\", so a difference between them could be due to either.\n"
            "site \"1\": 2 in A, 0 in B\n"
            "site \"2\": 1 in A, 0 in B, 1 in other groups\n"
            "site \"3\": 0 in A, 2 in B");
}

TEST(Design, TermsThatConfoundOnlyTogetherAreAllNamed) {
  Design design = batched("AABBBB", "xyxyxy");
  design.covariates = {{"dose", {0, 5, 1, 6, 1, 6}}};
  EXPECT_TRUE(
      refusal(design).starts_with("The groups are confounded with \"run\" and \"dose\" taken together"));
  design.covariates = {{"dose", {0.1, 0.1, 0.7, 0.7, 0.7, 0.7}}};
  EXPECT_TRUE(refusal(design).starts_with("The groups are confounded with \"dose\","));
}

TEST(Design, PairsThatNeverSpanTheGroupsAreRefusedWithAShortTable) {
  const std::string cause = refusal(paired("AAAAAAABBBBBBB", "abcdefghijklmn"));
  EXPECT_TRUE(cause.starts_with("No value of \"patient\" is shared by \"A\" and \"B\""));
  EXPECT_TRUE(cause.ends_with("\n… and 2 more"));
}

TEST(Design, BothGroupsNeedSamples) {
  Design design = groups("AAB");
  design.group.codes[2] = -1;
  EXPECT_EQ(refusal(design), "The group \"B\" has no samples.");
  const Matrix matrix = noise(1, 3);
  EXPECT_THROW(Model(LinearFit(matrix, design), {{difference(design, {0, 0})}}), ProblemError);
  EXPECT_EQ(refusal(batched("AAB", "xy-")),
            "No sample of the group \"B\" has a value in every column adjusted for.");
}

TEST(Design, ADesignForAnotherMatrixIsAFault) {
  const Matrix matrix = noise(1, 4);
  EXPECT_THROW(model_of(matrix, groups("AAB")), std::invalid_argument);
  EXPECT_THROW(model_of(matrix, batched("AABB", "xy")), std::invalid_argument);
}

TEST(Design, IncompletePairsAddNothing) {
  const ModelSummary summary = summary_of(paired("ABABABAB-", "1122--345"));
  EXPECT_EQ(summary.uninformative, (Columns{4, 5, 6, 7}));
  EXPECT_EQ(summary.residual_df, 1);
}

TEST(Design, ABatchOfOneGroupInformsOnlyTheVariance) {
  const ModelSummary summary = summary_of(batched("ABABAABCC", "xxxxyy-xx"));
  EXPECT_EQ(summary.variance_only, (Columns{4, 5}));
  EXPECT_EQ(summary.uninformative, Columns{6});
  EXPECT_EQ(summary.columns_b, (Columns{1, 3}));
  EXPECT_EQ(summary.residual_df, 4);
}

TEST(Design, GroupsMayBeLinkedThroughAThird) { EXPECT_EQ(refusal(batched("AACCBBCC", "xxxxyyyy")), ""); }

}  // namespace
}  // namespace foldrank
