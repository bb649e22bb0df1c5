#pragma once

// Quantile normalisation (Bolstad et al. 2003), with ties and missing values as in limma's
// normalizeQuantiles.

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

/// The distribution that every sample is given: the mean of the samples' sorted values.
class QuantileTarget {
 public:
  explicit QuantileTarget(std::size_t features) : totals_(features) {}
  /// One that is complete, from what `quantiles` gave.
  static QuantileTarget from(std::span<const double> quantiles);
  std::vector<double> quantiles() const;

  /// Adds one sample's present values, in ascending order. A sample with fewer values than there are
  /// features is stretched to fit, and one with none is ignored.
  void add(std::span<const double> sorted);

  /// The value for a midrank, counted from 0, among a sample's `present` values. A tie takes the target at
  /// its midrank, not the mean of the targets that it spans.
  double at(double midrank, std::size_t present) const;

 private:
  std::vector<double> totals_;
  std::size_t samples_ = 0;
};

// Add every column, then apply to every column, in place. Missing values stay missing.
void add_quantiles(QuantileTarget& target, const Matrix& matrix, Slice columns);
void apply_quantiles(const QuantileTarget& target, Matrix& matrix, Slice columns);

}  // namespace foldrank
