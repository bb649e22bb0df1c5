#pragma once

// Empirical Bayes priors: each feature's variance is taken to be drawn from a scaled inverse chi-squared.

#include <compare>
#include <vector>

#include "base/shared_column.hpp"
#include "model/effect.hpp"

namespace foldrank {

struct VariancePrior {
  std::vector<double> variance;  ///< s0², by feature.
  std::vector<double> df;        ///< d0, by feature. It may be infinite.
  double common_df = 0;          ///< d0 of every feature but those that the robust prior finds outlying.
  bool counts_constant = false;  ///< See PriorOptions.
};

struct PriorOptions {
  bool trend = false;   ///< s0² follows the average intensity.
  bool robust = false;  ///< Features with outlying variances neither set the prior nor are shrunk far.
  /// A variance of exactly 0 comes of a floor or of rounding, and says nothing of the feature's noise, so it
  /// has no degrees of freedom. With this, it counts as in limma, and drags the prior down.
  bool count_constant = false;

  auto operator<=>(const PriorOptions&) const = default;
};

/// The prior of limma 3.54's eBayes (Smyth 2004; Phipson et al. 2016).
VariancePrior limma_prior(const Effect& effect, PriorOptions options = {});

/// ibmT's prior (Sartor et al. 2006). Its variance is missing where the feature's own is 0 or missing.
VariancePrior ibmt_prior(const Effect& effect);

/// (d0·s0² + d·s²)/(d0 + d), by feature.
std::vector<double> posterior_variance(const Effect& effect, const VariancePrior& prior);

/// The moderated variances with all that they were made from. None of it depends on the question.
struct Moderation {
  SharedColumn variance;
  SharedColumn df;
  SharedColumn own_variance;
  SharedColumn own_df;  ///< 0 for a constant feature, unless the prior counts those.
  SharedColumn prior_variance;
  SharedColumn prior_df;
};

/// With `capped`, as in limma's t, no feature has more degrees of freedom than all have together.
Moderation moderate(const Effect& effect, VariancePrior prior, bool capped);

}  // namespace foldrank
