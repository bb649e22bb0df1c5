#pragma once

#include "methods/method.hpp"

namespace foldrank {

/// Wald's z for one log2 unit of each feature, given the design's terms and strata.
Steps<Scores> score_cox(Scoring scoring);

Explanation explain_cox();

}  // namespace foldrank
