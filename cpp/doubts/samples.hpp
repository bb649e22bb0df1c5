#pragma once

// Whether the samples are what the sheet says. It is asked of every analysis, so it reads only the most
// variable features, and the fewer the more samples there are.

#include <vector>

#include "base/steps.hpp"
#include "doubts/duplicates.hpp"
#include "doubts/labels.hpp"
#include "doubts/strays.hpp"
#include "model/design.hpp"
#include "model/linear_fit.hpp"

namespace foldrank {

struct SampleDoubts {
  std::vector<Resemblance> mislabelled;
  std::vector<Columns> duplicates;
  std::vector<Stray> strays;
};

/// Of the fit's matrix, under a design that may allow for more than the fit's.
/// `sheet` has the sheet's other columns. What one of them accounts for is no doubt.
Steps<SampleDoubts> doubt_samples(LinearFit fit, Design design, std::vector<Factor> sheet);

}  // namespace foldrank
