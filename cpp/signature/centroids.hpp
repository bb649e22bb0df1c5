#pragma once

// Two groups told apart by their centroids, each feature in units of its spread within the groups.
// Dudoit, Fridlyand and Speed (2002), J Am Stat Assoc 97:77; Tibshirani et al. (2002), PNAS 99:6567.

#include <cstdint>
#include <span>
#include <vector>

#include "signature/training.hpp"

namespace foldrank {

class Centroids {
 public:
  /// With `offset`, the features' median spread is added to that of each, as shrunken centroids do.
  Centroids(const Training& training, bool offset);

  /// Each feature's difference of B from A over its standard error. Without the offset, Student's t.
  const std::vector<double>& distances() const { return distances_; }
  /// The log odds of B, with each distance shrunk by `threshold`, and the groups' shares as prior.
  /// With no offset and no threshold this is diagonal discriminant analysis.
  LinearScore fit(std::span<const std::uint32_t> rows, double threshold) const;

 private:
  const Training* training_;
  double in_a_;
  double in_b_;
  std::vector<double> spreads_;
  std::vector<double> distances_;
};

}  // namespace foldrank
