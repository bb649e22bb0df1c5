#pragma once

#include "model/prior.hpp"

namespace foldrank {

/// The robust form of limma's prior (Phipson et al. 2016), starting from the ordinary one. It is the
/// ordinary prior when there are too few features to winsorise, or most variances are 0.
VariancePrior robust_prior(const Effect& effect, const VariancePrior& ordinary, bool trend);

}  // namespace foldrank
