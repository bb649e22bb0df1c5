#include "survival/cox.hpp"

#include "tests/model/studies.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kPatients = 90;

/// With tied times, two strata, a covariate and these batches.
SurvivalDesign cohort(std::size_t batches) {
  Random random(3);
  SurvivalDesign design{.follow_up = {}, .covariates = {{"age", {}}}};
  std::string batch;
  std::string stratum;
  for (std::size_t i = 0; i < kPatients; ++i) {
    design.follow_up.time.push_back(static_cast<double>(1 + random.index(25)));
    design.follow_up.event.push_back(random.uniform() < 0.8 ? 1 : 0);
    design.covariates[0].values.push_back(60 + 10 * random.normal());
    batch += static_cast<char>('a' + i % batches);
    stratum += random.uniform() < 0.4 ? 'x' : 'y';
  }
  design.factors = {factor("run", batch)};
  design.strata = factor("stage", stratum);
  return design;
}

void expect_same(const Ratio& actual, const Ratio& expected) {
  ASSERT_EQ(actual.state, FitState::converged);
  expect_close({actual.log_ratio, actual.error}, {expected.log_ratio, expected.error}, 1e-7);
}

// Terms that others stand for change nothing but the way in which the information is found.
TEST(Cox, ManyTermsGiveWhatFewDo) {
  const SurvivalDesign few = cohort(4);
  SurvivalDesign many = few;
  many.factors.resize(4, few.factors[0]);
  CoxModel of_few(patients_of(few));
  CoxModel of_many(patients_of(many));
  const Matrix values = noise(12, kPatients, 0.01);
  for (std::size_t i = 0; i < values.rows(); ++i)
    expect_same(of_many.fit(values.row(i)), of_few.fit(values.row(i)));
}

TEST(Cox, APatientWithNoValueIsAsGoodAsLeftOutWhateverWasFittedBefore) {
  const Matrix values = noise(12, kPatients, 0.01);
  for (const std::size_t batches : {1, 10}) {
    CoxModel model(patients_of(cohort(batches)));
    for (std::size_t i = 0; i < values.rows(); ++i) {
      SurvivalDesign fewer = cohort(batches);
      for (std::size_t j = 0; j < kPatients; ++j) {
        if (is_missing(values.row(i)[j])) fewer.follow_up.time[j] = kMissing;
      }
      expect_same(model.fit(values.row(i)), CoxModel(patients_of(fewer)).fit(values.row(i)));
    }
  }
}

}  // namespace
}  // namespace foldrank
