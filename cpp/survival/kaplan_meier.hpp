#pragma once

// Kaplan and Meier (1958), J Am Stat Assoc 53:457, with Greenwood's variance on the log scale.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/missing.hpp"
#include "survival/follow_up.hpp"

namespace foldrank {

/// An entry for each distinct time, in ascending order. Intervals are 95%, and missing once survival is 0.
struct SurvivalCurve {
  std::vector<double> time;
  std::vector<double> at_risk;
  std::vector<double> events;
  std::vector<double> censored;
  std::vector<double> survival;
  std::vector<double> low;
  std::vector<double> high;
  double median = kMissing;  ///< Missing if the curve never falls to a half.
  double median_low = kMissing;
  double median_high = kMissing;
};

/// Every time must be present.
SurvivalCurve kaplan_meier(const FollowUp& follow_up);

/// One of a curve's columns just after `time`. It is 1 before the first entry.
double curve_at(const SurvivalCurve& curve, std::span<const double> column, double time);

struct LogRankTest {
  double chi_squared = kMissing;  ///< Missing unless two groups were at risk at an event.
  double df = 0;
  double p = kMissing;
};

struct SurvivalByGroup {
  std::vector<SurvivalCurve> curves;
  LogRankTest log_rank;
};

/// `group` runs from 0 to `groups` − 1, and is missing for a sample that takes no part.
SurvivalByGroup survival_by_group(const FollowUp& follow_up, std::span<const double> group,
                                  std::size_t groups);

/// Values cut into groups of equal size, lowest first. The outcome has no say in where.
struct Split {
  std::vector<double> cuts;   ///< A value equal to a cut lies below it.
  std::vector<double> group;  ///< Missing where the value is.
};

Split split_evenly(std::span<const double> values, std::size_t groups);

}  // namespace foldrank
