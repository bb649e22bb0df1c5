#include <numeric>

#include "sets/camera.hpp"
#include "sets/checked_camera.hpp"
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
    for (const SetTest& test : {checked_camera(model, sets).finish(),
                                camera(model, sets, std::nullopt).finish(), fry(model, sets).finish()}) {
      EXPECT_GT(test.p[1], 0.5) << "the set of constant genes";
      for (const double p : test.p) EXPECT_TRUE(p > 0 && p <= 1) << p;
    }
  }
  EXPECT_EQ(sample_scores(matrix, sets).finish().rows(), 4);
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
