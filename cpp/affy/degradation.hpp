#pragma once

#include <vector>

#include "read/cdf.hpp"
#include "read/cel.hpp"

namespace foldrank {

struct Degradation {
  /// The mean log2 perfect match at each probe position from 5′ to 3′, less that at the first position.
  std::vector<double> profile;
  /// The least-squares slope of the profile, with each point divided by its standard error.
  double slope;
};

/// RNA decays from its 5′ end, so a degraded sample is brighter towards 3′. As affy's AffyRNAdeg, this uses
/// the probe sets of the commonest size. Slopes compare only between arrays of one chip type.
Degradation measure_degradation(const ChipLayout& layout, const Cel& cel);

}  // namespace foldrank
