#pragma once

// RUV-III (Molania et al. 2019), on log2 values. What differs between runs of one specimen is unwanted, so
// the main directions of those differences are taken out of every sample. Every feature is a control.

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"

namespace foldrank {

struct Calibration {
  std::vector<std::size_t> rows;  ///< Those with a value in every sample. The rest are left as they are.
  std::vector<double> centres;    ///< Their means.
  std::vector<std::vector<double>> directions;  ///< Orthonormal, each with a value for each of `rows`.
};

/// Samples with the same code are replicates; a negative code has none. It finds at most `count` directions.
Steps<Calibration> learn_calibration(const Matrix& values, std::vector<int> replicates, std::size_t count);

/// In place. A missing value counts as its feature's mean, and stays missing.
void calibrate(Matrix& values, const Calibration& calibration);

}  // namespace foldrank
