#pragma once

// Cox regression on one feature at a time, with Efron's ties.

#include <boost/describe/enum.hpp>
#include <cstddef>
#include <span>
#include <vector>

#include "base/missing.hpp"
#include "survival/partial_likelihood.hpp"
#include "survival/patients.hpp"

namespace foldrank {

/// `aliased`: it does not vary among those at risk, but for what the terms explain. `diverged`: the
/// likelihood has no maximum, as when the feature puts all the events in their exact order.
BOOST_DEFINE_ENUM_CLASS(FitState, converged, no_events, aliased, diverged)

/// A hazard or odds ratio for one unit of a feature, with Wald's test and 95% interval.
struct Ratio {
  FitState state = FitState::no_events;
  double log_ratio = kMissing;
  double error = kMissing;
  double ratio = kMissing;
  double low = kMissing;
  double high = kMissing;
  double z = kMissing;
  double p = kMissing;
};

/// Of the last column.
Ratio ratio_of(const Regression& regression);

/// Grambsch and Therneau's (1994) score test of whether the log hazard ratio drifts, with time on the scale
/// of the Kaplan–Meier curve.
struct HazardsCheck {
  double z = kMissing;  ///< Positive if the ratio rises with time.
  double p = kMissing;
};

class CoxModel {
 public:
  explicit CoxModel(Patients patients);

  const Patients& patients() const { return patients_; }
  /// `values` has one for each sample. Patients without any are left out.
  Ratio fit(std::span<const double> values);
  HazardsCheck check_hazards(std::span<const double> values);

 private:
  Patients patients_;
  PartialLikelihood likelihood_;  ///< It stands at the last feature's fit.
  PartialLikelihood at_start_;
  double reached_at_start_ = 0;
  Maximiser maximiser_;
  std::vector<double> start_;    ///< The fit of the terms alone.
  std::vector<double> columns_;  ///< The terms, and the last feature.
  bool had_gaps_ = false;
};

/// For each sample, its patient's events less those expected from the terms alone: the martingale residual. A
/// feature's slope on this is close to Cox's score test, and lets whatever reads a linear fit serve time to
/// event.
std::vector<double> excess_events(const SurvivalDesign& design);

}  // namespace foldrank
