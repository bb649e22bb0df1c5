#pragma once

// The partial conjunction test (Benjamini and Heller 2008): has a gene changed the same way in at least two
// studies?

#include <span>
#include <vector>

#include "replication/estimates.hpp"

namespace foldrank {

/// Missing for a gene that fewer than two studies have.
struct Replicated {
  std::vector<double> p;
  std::vector<double> fdr;
  std::vector<double> direction;  ///< 1 or −1: the way for which the evidence is the stronger.
};

/// For each direction, the best study is set aside, and the one-sided p-values of the rest are combined by
/// Fisher's method. The smaller of the two results is doubled. The studies must be independent.
Replicated replicated_in_two(std::span<const Estimates> studies);

}  // namespace foldrank
