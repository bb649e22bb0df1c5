#include <numeric>

#include "numeric/dot.hpp"
#include "numeric/tabulate.hpp"
#include "sets/camera.hpp"
#include "sets/checked_camera.hpp"
#include "sets/factor_reflections.hpp"
#include "sets/fry.hpp"
#include "sets/gsea.hpp"
#include "sets/over_representation.hpp"
#include "sets/sample_scores.hpp"
#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

/// Sets of these sizes, each of the first genes.
GeneSets nested(std::size_t genes, const Columns& sizes) {
  GeneSets sets{.features = std::vector<std::uint32_t>(genes), .starts = {0}, .members = {}};
  std::iota(sets.features.begin(), sets.features.end(), 0);
  for (const std::size_t size : sizes) {
    sets.members.insert(sets.members.end(), sets.features.begin(),
                        sets.features.begin() + static_cast<long>(size));
    sets.starts.push_back(sets.members.size());
  }
  return sets;
}

TEST(Sets, ConstantGenesGapsAndOddDesignsStillGiveProbabilities) {
  Matrix matrix = noise(60, 10, 0.03);
  for (const std::size_t gene : {0, 1}) std::ranges::fill(matrix.row(gene), 5);
  Design by_subject = groups("AAAAABBBB-");
  by_subject.subject = factor("patient", "11223445-6");
  const GeneSets sets = nested(60, {1, 2, 10, 58});
  for (const Design& design :
       {paired("ABABABABAB", "11223344--"), batched("AAABBBCCC-", "xyxyxyzzzz"), by_subject}) {
    const Model model = model_of(matrix, design);
    for (const SetTest& test : {checked_camera(model, sets, set_scatter(model, sets).finish()),
                                camera(model, sets, std::nullopt).finish(), fry(model, sets).finish()}) {
      EXPECT_GT(test.p[1], 0.5) << "the set of constant genes";
      for (const double p : test.p) EXPECT_TRUE(p > 0 && p <= 1) << p;
    }
  }
  EXPECT_EQ(sample_scores(matrix, sets).finish().rows(), 4);
}

TEST(Sets, RoundingDoesNotChooseFrysBasis) {
  const Matrix matrix = noise(60, 24);
  Design design = groups("ABABABABABABCDCDCDCDCDCD");
  design.subject = factor("patient", "aabbccddeeffgghhiijjkkll");
  const auto p_under = [&](double correlation) {
    design.correlation = correlation;
    return fry(Model(LinearFit(matrix, design), {{difference(design, {2, 3})}}), nested(60, {10})).finish().p;
  };
  for (int k = 1; k < 20; ++k) expect_close(p_under(0.3 + k * 1e-12), p_under(0.3), 1e-8);
}

/// Reflects the last vector by each of the others in turn, as LINPACK does.
Values reflected(std::vector<Values> vectors) {
  const std::size_t count = vectors.size() - 1;
  for (std::size_t j = 0; j < count; ++j) {
    const auto mirror = std::span(vectors[j]).subspan(j);
    mirror[0] += std::copysign(std::sqrt(dot(mirror, mirror)), mirror[0]);
    for (Values& later : std::span(vectors).subspan(j + 1)) {
      const auto rest = std::span(later).subspan(j);
      add_multiple(rest, -2 * dot(mirror, rest) / dot(mirror, mirror), mirror);
    }
  }
  return {vectors.back().begin() + static_cast<long>(count), vectors.back().end()};
}

TEST(Sets, AFactorsReflectionsTogetherAreThoseOneByOne) {
  constexpr std::size_t kSamples = 60;
  Random random(3);
  for (const std::size_t count : {1, 2, 3, 11, 30, 59}) {
    Blocks levels{{}, count};
    for (std::size_t i = 0; i < kSamples; ++i) levels.of_sample.push_back(7 * i % kSamples % count);
    const Values intercept = tabulate(kSamples, [&](std::size_t) { return std::exp(random.normal()); });
    Values values = tabulate(kSamples, [&](std::size_t) { return random.normal(); });
    std::vector<Values> vectors{intercept};
    for (std::size_t level = 0; level + 1 < count; ++level)
      vectors.push_back(
          tabulate(kSamples, [&](std::size_t i) { return levels.of_sample[i] == level ? intercept[i] : 0; }));
    vectors.push_back(values);
    FactorReflections together(levels);
    together.decompose(intercept);
    const auto rest = together.reflect(values);
    expect_close({rest.begin(), rest.end()}, reflected(vectors));
  }
}

TEST(Sets, TheTopOfAListScoresOneAtEverySize) {
  Values scores(400);
  std::iota(scores.rbegin(), scores.rend(), -200);
  const Enrichment result = gsea(nested(400, {1, 3, 4, 5, 8, 9, 300}), scores, 50, 1).finish();
  expect_close(result.es, Values(7, 1));
  EXPECT_LT(result.test.p.back(), 0.1);
}

TEST(Sets, OfThreeGenesOneInTwoRaisedDrawsReachesTheTop) {
  // A gene alone scores 1 at the top, ½ in the middle and −1 at the bottom.
  EXPECT_NEAR(gsea(nested(3, {1}), {3, 2, 1}, 3000, 1).finish().test.p[0], 0.5, 0.05);
}

TEST(Sets, AListOfEverythingIsWhollyInEverySet) {
  EXPECT_EQ(hypergeometric_tail(5, 20, 20, 5), 1);
  EXPECT_NEAR(hypergeometric_tail(2, 2, 4, 2), 1.0 / 6, 1e-15);
}

}  // namespace
}  // namespace foldrank
