#pragma once

#include <span>

#include "base/missing.hpp"

namespace foldrank {

/// A one-way analysis of variance. Each part is missing where there are too few groups or samples for it.
struct GroupDifference {
  double range = kMissing;  ///< From the lowest group's mean to the highest's.
  double variance_within = kMissing;
  double p = kMissing;
};

/// `groups` has a code for each value, or is empty. A value with a negative code takes no part.
GroupDifference compare_groups(std::span<const double> values, std::span<const int> groups);

}  // namespace foldrank
