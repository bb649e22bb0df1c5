#include "base/problem.hpp"
#include "methods/all_groups.hpp"
#include "prepare/log_cpm.hpp"
#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

constexpr double kNa = kMissing;
constexpr std::array kAlways{"wad", "ad", "fc", "w"};
constexpr std::array kWithVariance{"t", "modt", "modt_trend", "treat", "ibmt"};

std::vector<const char*> under_any_design() {
  std::vector ids(kAlways.begin(), kAlways.end());
  ids.insert(ids.end(), kWithVariance.begin(), kWithVariance.end());
  return {ids.begin(), ids.end()};
}

std::string reason_for(const Scores& scores, std::size_t feature) {
  return scores.reasons[scores.reason[feature]];
}

void expect_defined(const Scores& scores) {
  for (std::size_t i = 0; i < scores.score.size(); ++i) {
    EXPECT_EQ(is_missing(scores.score[i]), !reason_for(scores, i).empty());
    EXPECT_GE(scores.rank[i], 1);
    if (!scores.p) continue;
    EXPECT_EQ(is_missing(scores.score[i]), is_missing((*scores.p)[i]));
    EXPECT_FALSE((*scores.p)[i] < 0 || (*scores.fdr)[i] < (*scores.p)[i] || (*scores.fdr)[i] > 1);
  }
}

TEST(Methods, WadAndItsKinByHand) {
  const Matrix matrix = Matrix::from_rows(Values{1, 3, 4, 4, 9, 9, 7, 7, 5, 5, 6, 6}, 4);
  const Model model = model_of(matrix, groups("AABB"));
  EXPECT_EQ(score(model, "ad").score, (Values{2, -2, 1}));
  EXPECT_EQ(score(model, "ad").rank, (Values{1.5, 1.5, 3}));
  EXPECT_EQ(score(model, "w").score, (Values{0, 1, 0.5}));
  EXPECT_EQ(score(model, "wad").score, (Values{0, -2, 0.5}));
  expect_close(score(model, "fc").score, {std::log2(16.0 / 5), -2, 1});
}

TEST(Methods, WelchByHand) {
  const Matrix matrix = Matrix::from_rows(Values{1, 3, 4, 8, kNa, 1, kNa, 4, 8, 6}, 5);
  const Scores scores = score(model_of(matrix, groups("AABBB")), "welch");
  // R: t.test(c(4, 8), c(1, 3))
  expect_close(scores.score, {4 / std::sqrt(5), kNa});
  expect_close(*scores.p, {0.25853213370783, kNa});
  EXPECT_EQ(reason_for(scores, 1), "It has only one value in a group.");
}

TEST(Methods, ManyClassWadByHand) {
  const Matrix matrix = Matrix::from_rows(Values{2, 1, 3, 3, 7, 9, 5, 5, 4, 3, 5, 9, 1, kNa, 1, 1}, 4);
  const Scores wad = score_all_groups({model_of(matrix, groups("ABCC"))}).wad;
  expect_close(wad.score, {0, 4, 4 * (14.0 / 3 - 2) / 5, kNa});
  expect_defined(wad);
}

TEST(Methods, ManyClassWadAllowsForBatches) {
  // B − A averages 2, which puts A at 11.5 in the second batch, where C is 15.
  const Matrix matrix = Matrix::from_rows(Values{1, 2, 11, 15, 14, 0, 0, 0, 0, 0}, 5);
  EXPECT_NEAR(score_all_groups({model_of(matrix, batched("ABACB", "xxyyy"))}).wad.score[0], 3.5, 1e-12);
}

TEST(Methods, AnEmptyAdjustmentGivesThePublishedForm) {
  const Matrix matrix = noise(60, 7, 0.15);
  const Model plain = model_of(matrix, groups("AAABBBB"));
  const Model adjusted = model_of(matrix, batched("AAABBBB", "xxxxxxx"));
  for (const char* id : under_any_design()) expect_close(score(adjusted, id).score, score(plain, id).score);
  expect_close(score_all_groups({adjusted}).wad.score, score_all_groups({plain}).wad.score);
}

TEST(Methods, SwappingTheGroupsChangesOnlyTheSign) {
  const Matrix matrix = noise(60, 8, 0.05);
  const Model forward = model_of(matrix, batched("AAABBBAB", "xxyxyyyx"));
  const Model backward = model_of(matrix, batched("BBBAAABA", "xxyxyyyx"));
  for (const std::string_view id : under_any_design()) {
    Scores swapped = score(backward, id);
    for (double& value : swapped.score) value *= id == "w" ? 1 : -1;
    expect_close(swapped.score, score(forward, id).score);
    EXPECT_EQ(swapped.rank, score_method(id, {.model = forward, .ranking_only = true}).rank) << id;
  }
}

TEST(Methods, AnEmptyFeatureRanksLastAndSpoilsNoOther) {
  const Matrix matrix = noise(40, 4);
  Matrix longer = matrix.clone();
  std::ranges::fill(longer.append_row(), kNa);
  for (const char* id : under_any_design()) {
    Scores scores = score(model_of(longer, groups("AABB")), id);
    EXPECT_EQ(reason_for(scores, 40), "It has no values.");
    EXPECT_EQ(scores.rank.back(), 41);
    scores.score.pop_back();
    EXPECT_EQ(scores.score, score(model_of(matrix, groups("AABB")), id).score) << id;
  }
}

Matrix awkward_features(std::size_t ordinary) {
  Matrix matrix = Matrix::from_rows(
      Values{5, 5, 5, 5, 5, 5, 6, 6, kNa, kNa, 3, 4, 2, kNa, kNa, 4, kNa, kNa, kNa, kNa}, 4);
  const Matrix rest = noise(ordinary, 4);
  for (std::size_t i = 0; i < ordinary; ++i) std::ranges::copy(rest.row(i), matrix.append_row().begin());
  return matrix;
}

TEST(Methods, ReasonsNameTheCause) {
  const Matrix matrix = awkward_features(0);
  const Scores t = score(model_of(matrix, groups("AABB")), "t");
  EXPECT_EQ(reason_for(t, 0), "Its values do not vary within the groups.");
  EXPECT_EQ(t.score[1], HUGE_VAL);
  EXPECT_EQ(reason_for(t, 2), "It has no values in A.");
  EXPECT_EQ(reason_for(t, 3), "It has too few values to estimate a variance.");
  EXPECT_EQ(reason_for(score(model_of(matrix, paired("AABB", "1212")), "ad"), 3),
            "Its values cannot compare the groups under this design.");
}

void expect_every_method_defined(const Model& model) {
  for (const bool robust : {false, true}) {
    const Scoring scoring{model, {.robust = robust}};
    for (const char* id : under_any_design()) {
      SCOPED_TRACE(id);
      if (!method_obstacle(model, id)) expect_defined(score_method(id, scoring));
    }
    expect_defined(score_all_groups(scoring).f);
  }
  if (!method_obstacle(model, "welch")) expect_defined(score(model, "welch"));
}

TEST(Methods, AwkwardFeaturesGiveDefinedResultsAloneAndTogether) {
  for (const Design& design : {groups("AABB"), paired("AABB", "1212"), groups("A--B")}) {
    for (const std::size_t ordinary : {0, 1, 40})
      expect_every_method_defined(model_of(awkward_features(ordinary), design));
    for (const Columns& rows : {Columns{0}, {1}, {2}, {3}, {4}, {5}, {3, 5}, {0, 1}, {}}) {
      Matrix few = awkward_features(1);
      few.keep_rows(rows);
      expect_every_method_defined(model_of(few, design));
      const Values sizes(4, 100);
      log_cpm(few, {}, sizes);
      expect_every_method_defined(model_of(few, design, sizes));
    }
  }
}

TEST(Methods, OneFeatureIsNotModerated) {
  const Matrix matrix = noise(1, 4);
  const Model model = model_of(matrix, groups("AABB"));
  expect_close(*score(model, "modt").p, *score(model, "t").p);
  EXPECT_EQ(score(model, "wad").score, score(model, "ad").score);
  EXPECT_EQ(method_obstacle(model, "ibmt"), "ibmT needs at least 30 features that vary, to fit its curve.");
}

TEST(Methods, AMethodThatCannotApplySaysWhy) {
  const Matrix matrix = noise(40, 4);
  const Model single = model_of(matrix, groups("A--B"));
  for (const char* id : kAlways) EXPECT_EQ(method_obstacle(single, id), std::nullopt);
  for (const char* id : kWithVariance) {
    EXPECT_EQ(method_obstacle(single, id), "A variance cannot be estimated from one sample in each group.");
  }
  EXPECT_THROW(score(single, "welch"), ProblemError);
  EXPECT_THROW(score(single, "no such method"), ProblemError);
  EXPECT_EQ(method_obstacle(model_of(matrix, paired("AABB", "1212")), "welch"),
            "Welch’s t cannot allow for pairs, batches or covariates.");
}

TEST(Methods, TreatOrdersFeaturesWhosePValuesUnderflow) {
  Matrix matrix = noise(3, 400);
  for (std::size_t j = 200; j < 400; ++j) {
    matrix.row(1)[j] += 100;
    matrix.row(2)[j] -= 1000;
  }
  const Scores scores =
      score(model_of(matrix, groups(std::string(200, 'A') + std::string(200, 'B'))), "treat");
  EXPECT_EQ((*scores.p)[1], 0);
  EXPECT_EQ(scores.rank, (Values{3, 2, 1}));
}

TEST(Methods, FalseDiscoveryRatesSkipMissingValues) {
  expect_close(false_discovery_rates(Values{0.04, kNa, 0.01, 0.03, 0.9}),
               {0.16 / 3, kNa, 0.04, 0.16 / 3, 0.9});
}

TEST(Methods, WhatAFitKeepsFromOneQuestionChangesNoOther) {
  Matrix matrix = noise(90, 12, 0.03);
  // These have no values in C, so that the questions score different features.
  for (std::size_t i = 0; i < 5; ++i) std::ranges::fill(matrix.row(i).last(4), kMissing);
  for (const Design& design : {groups("AAAABBBBCCCC"), batched("AAAABBBBCCCC", "xyxyxxyyxyyx")}) {
    const LinearFit shared(matrix, design);
    for (const TwoGroups sides : {TwoGroups{0, 1}, {1, 0}, {0, 2}, {1, 2}, {0, 1}}) {
      const Question question{{difference(design, sides)}};
      for (const char* id : {"adaptive", "fc", "shrinkt", "cat"})
        expect_close(score({shared, question}, id).score,
                     score({LinearFit(matrix, design), question}, id).score, 0);
    }
  }
}

}  // namespace
}  // namespace foldrank
