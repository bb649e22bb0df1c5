#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "counts/glm.hpp"

namespace foldrank {

/// Single counts that decide a fit, by Cook's distance under a dispersion that they cannot inflate, as in
/// DESeq2.
class CountOutliers {
 public:
  CountOutliers(const Terms& terms, std::vector<double> size_factors);

  /// Judges a fit that has been given its information. The rest describe the last that was judged.
  void judge(CountModel& model);
  /// Puts a trimmed mean in the place of each outlier among seven or more like samples. False if there is
  /// none.
  bool replace(std::vector<double>& counts) const;
  /// Whether there is one among three to six like samples, which are too few to stand in for it.
  bool remains(std::span<const double> counts) const;

 private:
  double robust_dispersion() const;

  std::vector<double> size_factors_;
  std::vector<std::vector<std::size_t>> cells_;  ///< Those of three or more like samples.
  double parameters_;
  double limit_;
  bool is_two_groups_;
  std::vector<double> normalised_;
  std::vector<double> distances_;
};

}  // namespace foldrank
