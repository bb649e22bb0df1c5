#pragma once

#include <cstddef>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "quality/boxes.hpp"
#include "quality/correlation.hpp"

namespace foldrank {

struct SampleSurvey {
  std::size_t features = 0;  ///< How many lie behind it.
  SampleBoxes boxes;
  SampleCorrelations correlations;
};

/// Compares the samples on every feature, or on `most` of them spread evenly from first to last.
Steps<SampleSurvey> survey_samples(const Matrix& values, std::size_t most);

}  // namespace foldrank
