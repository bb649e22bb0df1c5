#pragma once

#include <vector>

#include "quality/components.hpp"

namespace foldrank {

struct VarianceShares {
  /// For each component, the share of its variance that the column accounts for, less what chance would:
  /// adjusted R².
  std::vector<double> of_components;
  double of_all;  ///< The share of all the variance that this comes to.
};

/// `values` has a number for each sample, which may be missing: a measurement, or else the code of a level.
VarianceShares variance_shares(const std::vector<PrincipalComponent>& components,
                               const std::vector<double>& values, bool are_levels);

}  // namespace foldrank
