#pragma once

#include <cstddef>
#include <vector>

#include "base/steps.hpp"
#include "quality/panels.hpp"

namespace foldrank {

struct SampleCorrelations {
  std::vector<double> values;      ///< Samples by samples.
  std::vector<std::size_t> order;  ///< Like samples together: average linkage on 1 − r.
  /// For each sample, its highest correlations with others, highest first; at most kNearest.
  std::vector<std::vector<double>> nearest;
};

inline constexpr std::size_t kNearest = 3;

/// Pearson's r between samples, each pair over the features that both have.
Steps<SampleCorrelations> correlate_samples(Panels panels);

}  // namespace foldrank
