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

namespace foldrank {

/// Wilson's 95% interval.
std::pair<double, double> wilson_interval(double share, double trials);

BOOST_DEFINE_ENUM_CLASS(ScoreOrigin, held_out, locked)

/// The AUC or Harrell's C, with its 95% interval.
struct Discrimination {
  double value = kMissing;
  double low = kMissing;
  double high = kMissing;
};

Discrimination discrimination(const Outcome& outcome, std::span<const double> scores, ScoreOrigin origin);

/// The odds or hazard ratio for one unit of the score, given the clinical columns.
Ratio adjusted_ratio(const Outcome& outcome, std::span<const double> scores, ScoreOrigin origin,
                     std::vector<Factor> factors, std::vector<Covariate> covariates);

}  // namespace foldrank
