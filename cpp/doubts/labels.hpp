#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "model/design.hpp"

namespace foldrank {

struct Resemblance {
  std::size_t column;
  std::size_t level;  ///< The group that it looks like.
  double position;    ///< 0 at the middle of its own group, and 1 at that of the other.
  double deviations;  ///< How far it is from its own group, in the standard deviations of the rest.
};

/// The samples that lie among another group's, where the two groups are otherwise plainly apart.
///
/// Each sample is placed on the line between two groups' means, as learnt without it and without any other
/// sample of its unit, so groups that do not differ place it at random. Samples that fall on the wrong side
/// are then kept out of the learning, since they blur the line for all. `units` has a column of each sample's
/// unit.
Steps<std::vector<Resemblance>> find_mislabelled(const Matrix& values, Factor group,
                                                 std::vector<std::size_t> units, std::vector<Factor> sheet);

}  // namespace foldrank
