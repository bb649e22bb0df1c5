#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"

namespace foldrank {

struct PrincipalComponent {
  std::vector<double> scores;  ///< One a sample, signed so that the score furthest from 0 is positive.
  double variance_share;
};

/// The samples' leading components, with features centred and not scaled, as R's prcomp(t(values)) gives.
/// A missing value is taken as its feature's mean. Components that hold no variance are left out.
Steps<std::vector<PrincipalComponent>> principal_components(const Matrix& values, std::size_t most);

/// How many of the first `shares`, which descend, exceed that of the component of the same rank. Noise has
/// many components of nearly one size, which are slow to tell apart, and this seldom needs to.
Steps<std::size_t> count_above_components(Matrix values, std::vector<double> shares);

}  // namespace foldrank
