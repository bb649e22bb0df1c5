#pragma once

#include <vector>

#include "base/steps.hpp"
#include "counts/count_study.hpp"

namespace foldrank {

struct DispersionTrend {
  std::vector<double> abundance;  ///< Each feature's average log2 count per million.
  std::vector<double> dispersion;
};

/// edgeR's trended dispersion (McCarthy, Chen and Smyth 2012; Chen, Lun and Smyth 2014): for each feature,
/// the one that is likeliest for the features of like abundance together.
Steps<DispersionTrend> trended_dispersion(const CountStudy& study);

/// Adds a count to each sample in proportion to its library, of `prior` on average.
class PriorCount {
 public:
  PriorCount(const std::vector<double>& sizes, double prior);

  void add_to(std::vector<double>& counts) const;
  /// The library sizes that go with those counts.
  const std::vector<double>& sizes() const { return sizes_; }

 private:
  std::vector<double> added_;
  std::vector<double> sizes_;
};

}  // namespace foldrank
