#pragma once

#include <vector>

#include "base/steps.hpp"
#include "model/linear_fit.hpp"

namespace foldrank {

struct SampleWeights {
  std::vector<double> by_column;
  /// Whether the search was ended at its first step, since it would have handed a group to a few samples.
  bool were_held_back = false;
};

/// A precision for each column, common to all features, with a geometric mean of 1: limma's arrayWeights
/// (Ritchie et al. 2006) or, for counts, voomWithQualityWeights (Liu et al. 2015), both by residual maximum
/// likelihood, unless that would hand a group to copies of one sample. The fit must have no weights of its
/// own.
Steps<SampleWeights> sample_weights(const LinearFit& fit);

}  // namespace foldrank
