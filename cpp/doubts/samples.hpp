#pragma once

// Whether the samples are what the sheet says. It is asked of every analysis, so it reads only the most
// variable features, and the fewer the more samples there are.

#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "doubts/duplicates.hpp"
#include "doubts/labels.hpp"
#include "model/design.hpp"

namespace foldrank {

struct SampleDoubts {
  std::vector<Resemblance> mislabelled;
  std::vector<Columns> duplicates;
};

/// `sheet` has the sheet's other columns. What one of them accounts for is no doubt.
Steps<SampleDoubts> doubt_samples(const Matrix& values, Design design, std::vector<Factor> sheet);

}  // namespace foldrank
