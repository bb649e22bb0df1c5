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

/// The same weights, with the centres and scales of this matrix. A feature that is constant here loses its
/// say.
LinearScore standardised_to(const Matrix& matrix, LinearScore score);

/// How a matrix's values of the features compare with the training samples'. Each is a median over the
/// features.
struct Resemblance {
  /// For each column, how many training standard deviations its values lie from the centres: about 0.67.
  std::vector<double> distance;
  double shift = 0;   ///< The same for the features' means over the columns: near 0 for a like cohort.
  double spread = 0;  ///< A feature's standard deviation here, over that in training.
};

Resemblance resemblance_of(const Matrix& matrix, const LinearScore& score);

}  // namespace foldrank
