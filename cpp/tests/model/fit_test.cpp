#include <numeric>

#include "model/linear_model.hpp"
#include "model/residual_packs.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "prepare/log_cpm.hpp"
#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

void expect_same_fit(const Effect& actual, const Effect& expected, double tolerance = 1e-10) {
  expect_close(*actual.estimate, *expected.estimate, tolerance);
  expect_close(*actual.unscaled_se, *expected.unscaled_se, tolerance);
  expect_close(*actual.variance, *expected.variance, tolerance);
  EXPECT_EQ(*actual.df, *expected.df);
}

Design full_design() {
  Design design = paired("ABCABCABABABAB", "11122233445566");
  design.batches = {factor("run", "xxyxyyxyyxxxyx")};
  design.covariates = {{"rin", {2, 5, 3, 8, 7, 4, 6, 2, 9, 3, 5, 5, 7, 1}}};
  return design;
}

TEST(Fit, OfContrastsOfOneSizeTheFirstIsReported) {
  const Design design = groups("AABBCC");
  Matrix matrix = noise(50, 6);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    const auto row = matrix.row(i);
    for (std::size_t j = 2; j < 6; ++j) row[j] = row[j % 2] + (j < 4 ? 0.3 : -0.3);
  }
  const Question either{{difference(design, {0, 1}), difference(design, {0, 2})}};
  expect_close(*LinearFit(matrix, design).effect(either, Scale::reported).estimate, Values(50, 0.3));
}

TEST(Fit, WithoutAnInteractionTheTimesAreAbsorbed) {
  // Two arms at each of five times, in cells A and B, C and D, and so on.
  const Design design = groups("ABCDEFGHIJABCDEFGHIJ");
  Question interaction;
  for (std::size_t cell = 2; cell < 10; cell += 2) {
    Contrast& contrast = interaction.contrasts.emplace_back(difference(design, {cell, cell + 1}));
    contrast[0] = 1;
    contrast[1] = -1;
  }
  LinearModel simpler(terms_without(design, interaction));
  EXPECT_EQ(simpler.terms().blocks.count, 5U);
  LinearModel additive(terms_of(batched("ABABABABABABABABABAB", "11223344551122334455")));
  Matrix matrix = noise(20, 20, 0.3);
  Matrix copy = noise(20, 20, 0.3);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    const Solution actual = simpler.fit({matrix.row(i)});
    const Solution expected = additive.fit({copy.row(i)});
    expect_close({actual.variance, actual.df}, {expected.variance, expected.df});
  }
}

TEST(Fit, PairsGiveTheMeanAndVarianceOfTheDifferences) {
  constexpr std::size_t kPairs = 500;
  Design design{.group = {"group", {"A", "B"}, {}},
                .pair = Factor{"patient", std::vector<std::string>(kPairs), {}}};
  for (std::int32_t j = 0; std::cmp_less(j, 2 * kPairs); ++j) {
    design.group.codes.push_back(j % 2);
    design.pair->codes.push_back(j / 2);
  }
  const Matrix matrix = noise(5, 2 * kPairs, 0.1);
  const Model model = model_of(matrix, design);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    Values differences;
    for (std::size_t k = 0; k < kPairs; ++k)
      differences.push_back(matrix.row(i)[2 * k + 1] - matrix.row(i)[2 * k]);
    differences = present_values(differences);
    EXPECT_NEAR(model.effect().estimate[i], mean(differences), 1e-12);
    EXPECT_NEAR(model.effect().variance[i], variance(differences) / 2, 1e-12);
    EXPECT_EQ(model.effect().df[i], differences.size() - 1);
  }
}

TEST(Fit, PacksOfResidualsAreThoseOfEachFeature) {
  Design weighted = groups("AB-CABCABABABA");
  weighted.weights = tabulate(14, [&](std::size_t j) { return 2.0 + weighted.group.codes[j]; });
  Design mixed = groups("AAAAAABBBBBBBB");
  mixed.subject = factor("patient", "11223344556677");
  mixed.between_subjects = true;
  for (const double missing : {0.0, 0.02, 0.15}) {
    const Matrix matrix = noise(27, 14, missing);
    Columns features(matrix.rows());
    std::iota(features.rbegin(), features.rend(), 0);
    for (const Design& design : {weighted, mixed, full_design()}) {
      const Model model = model_of(matrix, design);
      Values expected(model.columns().size());
      const auto compare = [&](std::span<const std::size_t> some) {
        const auto packs = model.fit().residual_packs().of(some);
        for (std::size_t k = 0; k < some.size(); ++k) {
          model.residuals(some[k], expected);
          std::ranges::replace_if(expected, is_missing, 0);
          expect_close(tabulate(packs.size(), [&](std::size_t j) { return packs[j][k]; }), expected);
        }
        std::ranges::fill(packs, Pack{});
      };
      for (int reading = 0; reading < 2; ++reading) for_each_pack(features, compare);
    }
  }
}

TEST(Moments, KeepTheirDigitsFarFromZeroAndInAnyOrder) {
  const Values values{0.1, 0.7, kMissing, 0.2, 0.35, 1e-3, 5.5};
  for (const double offset : {0.0, -3.0, 1e9}) {
    Values shifted = tabulate(values.size(), [&](std::size_t j) { return values[j] + offset; });
    const Values present = present_values(shifted);
    for (std::size_t turn = 0; turn < values.size(); ++turn) {
      std::ranges::rotate(shifted, shifted.begin() + 1);
      const Moments moments = row_moments(Matrix::from_rows(shifted, shifted.size()));
      EXPECT_EQ(moments.mean[0], mean(present));
      EXPECT_NEAR(moments.squares[0] / 5, variance(present), 1e-12);
    }
  }
}

TEST(Fit, OneFitAnswersEachQuestionAsAFitOfItsOwnDoes) {
  const Matrix matrix = noise(30, 14, 0.1);
  const Design design = full_design();
  const Question b_a{{difference(design, {0, 1})}};
  const Question c_b{{difference(design, {1, 2})}};
  const LinearFit fit(matrix, design);
  fit.expect(c_b);
  for (const Question& question : {b_a, c_b}) {
    expect_same_fit(fit.effect(question, Scale::prepared),
                    LinearFit(matrix, design).effect(question, Scale::prepared));
  }
}

TEST(Fit, PairsThatHoldWholeSubjectsAreAbsorbedAsIfTheyWereTerms) {
  Design absorbed = paired("AABBAABABBAABBAABBABAAABB", "1111222333444455556677777");
  absorbed.subject = factor("specimen", "aabbccdeffgghhiijjklmmmnn");
  absorbed.weights = tabulate(25, [](std::size_t j) { return 1 + static_cast<double>(j % 3) / 2; });
  Design spelled = absorbed;
  spelled.pair.reset();
  for (std::int32_t level = 1; level < 7; ++level) {
    spelled.covariates.push_back(
        {"", tabulate(25, [&](std::size_t j) { return absorbed.pair->codes[j] == level; })});
  }
  const Matrix matrix = noise(40, 25, 0.06);
  ASSERT_EQ(terms_of(absorbed).nests.count, 7U);
  EXPECT_NEAR(LinearFit(matrix, absorbed).design().correlation.value_or(1),
              LinearFit(matrix, spelled).design().correlation.value_or(-1), 1e-6);

  absorbed.correlation = spelled.correlation = 0.6;
  const Model first = model_of(matrix, absorbed);
  const Model second = model_of(matrix, spelled);
  expect_same_fit(first.effect(), second.effect());
  for (std::size_t j = 0; j < 25; ++j)
    EXPECT_NEAR(first.fit().linear_model().leverage(j), second.fit().linear_model().leverage(j), 1e-12);
}

TEST(Fit, AFeatureWithGapsIsFittedAsIfThoseSamplesWereLeftOut) {
  const Matrix matrix = noise(200, 24, 0.3);
  const char* samples = "AABBCCAABBCCAABBCCAABBCC";
  Design by_subject = batched(samples, "xyzxyzxyzzzzxxxyyyxyzxyz");
  by_subject.subject = factor("specimen", "aabbccddeeffgghhiijjkkll");
  by_subject.correlation = 0.6;
  Design nested = by_subject;
  nested.pair = factor("patient", "111122223333444455556666");
  Design crossed = by_subject;
  crossed.pair = std::exchange(crossed.subject, std::nullopt);
  crossed.pair->codes = factor("", "abcdefghijklghijklabcdef").codes;
  crossed.group = factor("group", "AABBCCAABBCCBBCCAACCAABB");
  for (Design design : {batched(samples, "xxxxxxxxxxxxyyyyyyyyyyyy"), by_subject, nested, crossed}) {
    Random random(5);
    // The two covariates differ by a thousandth.
    const Values rin = tabulate(24, [&](std::size_t) { return random.normal(); });
    design.covariates = {
        {"rin", rin},
        {"again", tabulate(24, [&](std::size_t j) { return rin[j] + 1e-3 * random.normal(); })}};
    design.weights = tabulate(24, [&](std::size_t) { return std::exp(random.normal()); });
    LinearModel whole(terms_of(design));
    const Contrast contrast = difference(design, {0, 1});
    const SparseContrast sparse(contrast, whole.terms().units);
    for (std::size_t i = 0; i < matrix.rows(); ++i) {
      Values values(matrix.row(i).begin(), matrix.row(i).end());
      Values present = present_values(values);
      Design fewer = design;
      for (std::size_t j = 0; j < values.size(); ++j)
        fewer.group.codes[j] = is_missing(values[j]) ? -1 : fewer.group.codes[j];
      LinearModel rest(terms_of(fewer));
      const auto summary = [&](const Solution& solution) {
        const double se = sparse.unscaled_se(*solution.covariance);
        return Values{solution.df, solution.variance, se,
                      is_missing(se) ? se : sparse.of(solution.coefficients)};
      };
      expect_close(summary(whole.fit({values})), summary(rest.fit({present})), 1e-7);
    }
  }
}

TEST(Fit, NuisanceEffectsChangeNothing) {
  const Matrix plain = noise(30, 14, 0.1);
  Matrix shifted = plain.clone();
  add_nuisance_effects(shifted, full_design(), 5);
  const Model before = model_of(plain, full_design());
  const Model after = model_of(shifted, full_design());
  expect_same_fit(after.effect(), before.effect());
  expect_close(score(after, "fc").score, score(before, "fc").score);
}

TEST(Fit, RedundantTermsAndTheUnitsOfACovariateChangeNothing) {
  const Matrix matrix = noise(30, 14, 0.1);
  Design design = full_design();
  design.batches.push_back(factor("hospital", "ppppppqqqqqqqq"));
  design.batches.push_back(design.batches[0]);
  for (double& value : design.covariates[0].values) value = 2e9 + 1e3 * value;
  design.covariates.push_back({"constant", Values(14, 0.1)});
  expect_same_fit(model_of(matrix, design).effect(), model_of(matrix, full_design()).effect());
}

TEST(Fit, SamplesWithNoGroupAreAsIfAbsent) {
  const Matrix matrix = noise(20, 16, 0.05);
  Matrix kept = matrix.clone();
  kept.keep_columns(Columns{0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13});
  const Effect effect = model_of(matrix, batched("AABBBAB-BAABBA--", "xxxxxxxxyyyyyyzz")).effect();
  const Effect expected = model_of(kept, batched("AABBBABBAABBA", "xxxxxxxyyyyyy")).effect();
  expect_same_fit(effect, expected);
  expect_close(*effect.average, *expected.average);
}

TEST(Fit, TheOrderOfSamplesDoesNotMatter) {
  const Matrix matrix = noise(20, 14, 0.05);
  Matrix mixed = matrix.clone();
  mixed.keep_columns(Columns{0, 7, 1, 8, 2, 9, 3, 10, 4, 11, 5, 12, 6, 13});
  const Effect effect = model_of(mixed, batched("ABAAAAAABBBBBB", "xyxyxyxyxyxyxy")).effect();
  const Effect expected = model_of(matrix, batched("AAAABBBBAAABBB", "xxxxxxxyyyyyyy")).effect();
  expect_same_fit(effect, expected);
  EXPECT_EQ(*effect.mean_a, *expected.mean_a);
}

TEST(Fit, ResidualsAddUpToTheVariance) {
  const Matrix matrix = noise(20, 14, 0.1);
  for (const Design& design : {full_design(), groups("AAAABBBBBCCC--")}) {
    const Model model = model_of(matrix, design);
    Values residuals(model.columns().size());
    for (std::size_t i = 0; i < matrix.rows(); ++i) {
      model.residuals(i, residuals);
      for (std::size_t j = 0; j < residuals.size(); ++j) {
        EXPECT_EQ(is_missing(residuals[j]), is_missing(matrix.row(i)[j]));
      }
      const Values present = present_values(residuals);
      const double expected =
          model.effect().df[i] > 0 ? model.effect().variance[i] * model.effect().df[i] : 0;
      EXPECT_NEAR(std::inner_product(present.begin(), present.end(), present.begin(), 0.0), expected, 1e-10);
    }
  }
}

TEST(Fit, APerfectFitHasExactlyNoVariance) {
  const Matrix matrix =
      Matrix::from_rows(Values{0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 5.1, 7.3, 9.7, 5.2, 7.4, 9.8}, 6);
  const Effect effect = model_of(matrix, paired("AAABBB", "123123")).effect();
  EXPECT_EQ(*effect.variance, (Values{0, 0}));
  EXPECT_EQ(effect.estimate[0], 0);
  EXPECT_EQ(model_of(matrix, groups("AAABBB")).effect().variance[0], 0);
}

TEST(Fit, ATinyVarianceKeepsItsDigits) {
  const double step = std::ldexp(1, -30);
  const Matrix matrix = Matrix::from_rows(Values{12, 12 + step, 12 + 2 * step, 9, 9 + step, 9 + 2 * step}, 6);
  EXPECT_DOUBLE_EQ(model_of(matrix, groups("AAABBB")).effect().variance[0], step * step);
}

TEST(Fit, CountsWithoutReplicatesGiveThePlainDifference) {
  Matrix matrix = Matrix::from_rows(Values{1.5, 7.5, 0, 0, 3.5, 1.5}, 2);
  const Values sizes{100, 100};
  log_cpm(matrix, {}, sizes);
  const Model model = model_of(matrix, groups("AB"), sizes);
  expect_close(*model.reported_effect().estimate, {2, 0, -1});
}

}  // namespace
}  // namespace foldrank
