// With no true differences, however strong the nuisance effects, a p-value is below α in a share α of
// features.

#include "methods/all_groups.hpp"
#include "numeric/summary.hpp"
#include "prepare/log_cpm.hpp"
#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kFeatures = 4000;

/// How many standard errors the share of p-values below `level` lies above it.
double excess(const Scores& scores, double level) {
  const Values p = present_values(scores.p.value());
  const auto count = static_cast<double>(p.size());
  const auto below = static_cast<double>(std::ranges::count_if(p, [&](double each) { return each < level; }));
  return (below - level * count) / std::sqrt(count * level * (1 - level));
}

void expect_level(const Scores& scores, bool may_be_cautious = false) {
  for (const double level : {0.01, 0.05, 0.25}) {
    const double errors = excess(scores, level);
    EXPECT_LT(may_be_cautious ? errors : std::abs(errors), 3.5) << "at " << level;
  }
}

void expect_levels(const Model& model) {
  for (const Method& method : method_table()) {
    const std::string& id = method.info.id;
    if (!method.info.has_p || method_obstacle(model, id)) continue;
    SCOPED_TRACE(id);
    if (id == "deseq2") {
      // It takes its dispersions as known, so with few samples it calls too much, as the manual warns.
      EXPECT_GT(excess(score(model, id), 0.01), 3.5);
      continue;
    }
    // TREAT's null holds all small changes, and Welch's df are approximate.
    expect_level(score(model, id), id == "treat" || id == "welch");
  }
  expect_level(score_method("modt", {model, {.robust = true}}));
  expect_level(score_all_groups({model}).f);
}

Matrix null_data(const Design& design, double missing) {
  Matrix matrix = noise(kFeatures, design.group.codes.size(), missing);
  add_nuisance_effects(matrix, design, 2);
  return matrix;
}

TEST(Level, TwoPlainGroups) { expect_levels(model_of(noise(kFeatures, 9), groups("AAAABBBBB"))); }

TEST(Level, UnbalancedBatches) {
  const Design design = batched("AAAAABABBBBB", "xxxxxxyyyyyy");
  const Matrix matrix = null_data(design, 0);
  expect_levels(model_of(matrix, design));
  EXPECT_GT(excess(score(model_of(matrix, groups("AAAAABABBBBB")), "modt"), 0.05), 50)
      << "Ignoring them must fail";
}

TEST(Level, IncompletePairsWithMissingValues) {
  const Design design = paired("ABABABABABAAB", "1122334455678");
  expect_levels(model_of(null_data(design, 0.1), design));
}

TEST(Level, ThreeGroupsWithABatchAndACovariate) {
  Design design = batched("AAAABBBBCCCC", "xxxyxyyyxyxy");
  design.covariates = {{"rin", {0.2, 0.4, 0.3, 0.7, 0.6, 0.9, 0.8, 0.5, 0.1, 0.9, 0.4, 0.6}}};
  expect_levels(model_of(null_data(design, 0), design));
}

TEST(Level, PairedCounts) {
  const Design design = paired("ABABABABABAB", "112233445566");
  Matrix values = noise(kFeatures, 12);
  add_nuisance_effects(values, design, 1);
  const Values sizes{1e7, 4e6, 8e6, 2e7, 5e6, 5e6, 1e7, 2e7, 3e6, 9e6, 1e7, 6e6};
  Random random(3);
  for (std::size_t i = 0; i < kFeatures; ++i) {
    for (std::size_t j = 0; j < sizes.size(); ++j) {
      const double expected = std::exp2(values.row(i)[j]) * sizes[j] / 1e6;
      values.row(i)[j] = std::round(std::max(expected + std::sqrt(expected) * random.normal(), 0.0));
    }
  }
  log_cpm(values, {}, sizes);
  expect_levels(model_of(values, design, sizes));
}

}  // namespace
}  // namespace foldrank
