#pragma once

// How good a signature's scores are.
//
// Held-out scores are not those of a fixed signature. Two samples in different folds each help to train the
// score of the other, so what they have in common by chance is counted twice. Where there is no signal, that
// is all the variance there is, and the usual formulas give half of it. So for held-out scores the variance
// is doubled.

#include <boost/describe/enum.hpp>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "signature/outcome.hpp"
#include "survival/cox.hpp"
#include "survival/kaplan_meier.hpp"

namespace foldrank {

inline constexpr double kHeldOutVariance = 2;

/// Wilson's 95% interval.
std::pair<double, double> wilson_interval(double share, double trials);

BOOST_DEFINE_ENUM_CLASS(ScoreOrigin, held_out, locked)

/// The AUC or Harrell's C, with its 95% interval.
struct Discrimination {
  double value = kMissing;
  double low = kMissing;
  double high = kMissing;
  std::size_t typical = 0;  ///< The repeat that comes closest to `value`.
};

/// The mean over repeats of cross-validation, each a score for every sample. The scores themselves are not
/// averaged: that would judge a blend of many signatures, and adds to the variance where there is no signal.
Discrimination discrimination(const Outcome& outcome, const std::vector<std::vector<double>>& repeats,
                              ScoreOrigin origin);

/// The odds or hazard ratio for one unit of the score, given the clinical columns.
Ratio adjusted_ratio(const Outcome& outcome, std::span<const double> scores, ScoreOrigin origin,
                     std::vector<Factor> factors, std::vector<Covariate> covariates);

/// The survival of the patients with the lower half of the scores, and with the higher. The log-rank test
/// takes the scores to be fixed, so it is left out for held-out ones.
SurvivalByGroup risk_groups(const Outcome& outcome, std::span<const double> scores, ScoreOrigin origin);

}  // namespace foldrank
