#pragma once

#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "quality/panels.hpp"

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

struct SampleBoxes {
  std::vector<SampleBox> distributions;
  /// Of relative log expression: each value less its feature's median over the samples.
  std::vector<SampleBox> relative;
};

/// `samples` holds the columns of `values`.
Steps<SampleBoxes> sample_boxes(const Matrix& values, const Panels& samples);

}  // namespace foldrank
