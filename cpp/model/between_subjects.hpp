#pragma once

// The mixed model gives every feature one correlation, so repeats of a subject lend each feature degrees of
// freedom for its variance between subjects. Where that variance does not follow the variance of the repeats,
// as in real patients it does not, groups of whole subjects must be judged by the scatter of the subjects
// alone.

#include <span>
#include <vector>

#include "model/design.hpp"
#include "model/linear_model.hpp"
#include "model/observations.hpp"

namespace foldrank {

class BetweenSubjects {
 public:
  /// `model` is that of the design, which has subjects.
  BetweenSubjects(Design design, const LinearModel& model);

  struct Noise {
    double variance;  ///< Missing where df is 0.
    double df;
  };
  /// Replaces a feature's whitened residuals with their subjects' means, and gives the variance that is in
  /// those. `rounding` is the fit's: means that come to no more are made 0.
  Noise keep_means(std::span<double> residuals, double rounding);

 private:
  Blocks subjects_;
  double df_;
  std::vector<double> sums_;
  std::vector<double> counts_;
};

/// Whether the features differ in their ratio of the variances between and within subjects by plainly more
/// than sampling explains. False if the subjects leave no degree of freedom.
bool correlation_varies(Observations& observations, const Design& design, LinearModel& model);

}  // namespace foldrank
