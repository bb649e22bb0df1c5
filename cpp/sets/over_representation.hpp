#pragma once

#include <cstddef>

#include "sets/gene_sets.hpp"

namespace foldrank {

/// P(X ≥ hits) for the marked items among `drawn`, taken without replacement from `all`.
double hypergeometric_tail(std::size_t hits, std::size_t marked, std::size_t all, std::size_t drawn);

struct OverRepresentation {
  /// Of each set's stronger direction. Its statistic is the share of the set that is in that list, with the
  /// list's sign. The FDR allows for both directions having been tried.
  SetTest test;
  std::vector<double> hits_up;
  std::vector<double> hits_down;
  std::vector<double> p_up;
  std::vector<double> p_down;
};

/// `listed` is positive for each feature in the raised list, negative for the lowered, and otherwise 0.
OverRepresentation over_representation(const GeneSets& sets, std::span<const double> listed);

}  // namespace foldrank
