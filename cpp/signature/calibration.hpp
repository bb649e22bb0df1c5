#pragma once

// From a score to a probability: of group B, or of the event by a horizon.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "signature/outcome.hpp"

namespace foldrank {

/// intercept + slope × score is the log odds of B, or with a horizon, the log of the cumulative hazard by
/// then.
struct RiskScale {
  double intercept = 0;
  double slope = 0;  ///< Never negative: a score that points the wrong way is ignored.
  std::optional<double> horizon = std::nullopt;
};

/// The scores must be held out, since a model's own training scores would promise too much. Times need a
/// horizon.
RiskScale risk_scale(const Outcome& outcome, std::span<const double> scores, std::optional<double> horizon);

std::vector<double> probabilities(const RiskScale& calibration, std::span<const double> scores);

/// The samples with like probabilities, and what became of them, with its 95% interval.
struct CalibrationBin {
  double samples = 0;
  double predicted = 0;
  double observed = 0;
  double low = 0;
  double high = 0;
};

/// Up to `count` bins of equal size. One that nobody was followed in until the horizon is left out.
std::vector<CalibrationBin> calibration_bins(const Outcome& outcome, std::span<const double> probability,
                                             std::size_t count, std::optional<double> horizon);

}  // namespace foldrank
