#pragma once

// Gene set enrichment analysis of a ranked list (Subramanian et al. 2005), with weights of power 1. `scores`
// are signed, one for each feature, and finite for the background. Tied genes keep their order.

#include <cstddef>
#include <cstdint>

#include "base/steps.hpp"
#include "sets/gene_sets.hpp"

namespace foldrank {

/// The running sum of one set, down the list from the highest score.
struct RunningScore {
  std::vector<std::uint32_t> genes;   ///< The set's, in the list's order.
  std::vector<std::uint32_t> places;  ///< Theirs in the list, from 0.
  std::vector<double> before;         ///< The sum just before each of them, and just after.
  std::vector<double> after;
  double es = 0;
  /// The genes from the nearer end of the list to the peak, most extreme first.
  std::vector<std::uint32_t> leading_edge;
};

RunningScore running_score(const GeneSets& sets, std::span<const double> scores, std::size_t set);

struct Enrichment {
  SetTest test;  ///< Its statistic is the normalised score, NES.
  std::vector<double> es;
  std::vector<std::uint32_t> edge_starts;  ///< The leading edges, laid out as the members of GeneSets are.
  std::vector<std::uint32_t> edge_genes;
};

/// Each set is compared with those of `draws` random sets of its size whose score has the same sign.
Steps<Enrichment> gsea(GeneSets sets, std::vector<double> scores, std::size_t draws, std::uint32_t seed);

}  // namespace foldrank
