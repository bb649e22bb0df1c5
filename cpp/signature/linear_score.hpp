#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// What every model comes to: Σ weight × (value − centre) / scale over a few features.
///
/// Over the training samples the score has a mean of 0 and a standard deviation of 1, so that the scores of
/// different folds can be set side by side. The model's own log odds or log hazard is intercept + slope ×
/// score.
struct LinearScore {
  std::vector<std::uint32_t> rows;
  std::vector<double> centres;
  std::vector<double> scales;
  std::vector<double> weights;
  double intercept = 0;
  double slope = 0;
};

/// A score for each column, from that column alone. A missing value counts as the centre.
std::vector<double> score_columns(const Matrix& matrix, const LinearScore& score);

/// The same model, with the features and the score standardised over this matrix. A feature that is constant
/// here loses its say.
LinearScore standardised_to(const Matrix& matrix, LinearScore score);

/// How some samples' values of the features lie against the training samples', in their standard deviations.
struct Departure {
  double distance = 0;  ///< The median distance from the centres: about 0.67 for one like sample.
  /// The same, once it is allowed that all the features may lean toward a high score, or a low one. A kind of
  /// patient moves them together; another platform moves each in its own way.
  double scatter = 0;
};

struct Departures {
  std::vector<Departure> columns;
  Departure cohort;   ///< Of the features' means over the columns.
  double spread = 0;  ///< The median of a feature's standard deviation here, over that in training.
};

Departures departures_of(const Matrix& matrix, const LinearScore& score);

}  // namespace foldrank
