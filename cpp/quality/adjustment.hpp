#pragma once

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "model/design.hpp"

namespace foldrank {

/// The values less what the design's pairs, batches and covariates add to them. These are fitted beside the
/// groups and the trend, which stay, as in limma's removeBatchEffect. It is for pictures and checks, and
/// never for tests. A sample with no group adds nothing to the fit, and a missing value counts in it as its
/// group's mean. Groups that no pair links keep the difference between their means.
Steps<Matrix> without_nuisance(const Matrix& values, Design design);

}  // namespace foldrank
