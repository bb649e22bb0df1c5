#pragma once

#include <cstddef>
#include <vector>

#include "model/design.hpp"
#include "model/question.hpp"

namespace foldrank {

/// Units of A and of B that share their pair and every batch, so that only the group tells them apart. A unit
/// is a sample, or all the samples of a subject that is in just one of the two groups.
struct Stratum {
  using Unit = std::vector<std::size_t>;
  std::vector<Unit> a;
  std::vector<Unit> b;
};

/// The strata that hold both groups, in order of their first column. Two plain groups are one stratum, and a
/// subject that is in both groups counts as a pair.
std::vector<Stratum> matched_strata(const Design& design, TwoGroups groups);

}  // namespace foldrank
