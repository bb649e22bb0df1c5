#pragma once

#include <vector>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

/// One sample's distribution.
struct SampleBox {
  double low;  ///< The 5th percentile.
  double lower_quartile;
  double median;
  double upper_quartile;
  double high;  ///< The 95th percentile.
  double missing_share;
};

std::vector<SampleBox> sample_boxes(const Matrix& values, Slice columns);

/// Relative log expression, in place: each value less its feature's median over the samples.
void subtract_row_medians(Matrix& values, Slice rows);

}  // namespace foldrank
