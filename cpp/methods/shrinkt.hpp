#pragma once

#include "methods/method.hpp"

namespace foldrank {

/// Whether a feature has an effect and a variance above rounding error, and so has residuals worth reading.
bool has_residuals(const Effect& effect, std::size_t feature);

/// The share of a sum of squares below which a residual is taken to be one that the design forces to 0, as it
/// does an unpaired sample's. Those are not counted as samples. Negative where there are no pairs or batches.
double forced_residual_share(const Design& design);

/// The shrinkage t of Opgen-Rhein and Strimmer (2007), with equal variances and the true group sizes.
Scores score_shrinkt(const Scoring& scoring);

}  // namespace foldrank
