#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/effect.hpp"
#include "model/linear_model.hpp"
#include "model/observations.hpp"

namespace foldrank {

/// Every feature's least-squares fit, from one pass, kept so that any contrast can be read off.
class FeatureFits {
 public:
  /// It refers to both, which must outlive it.
  FeatureFits(Observations& observations, LinearModel& model);

  /// Sets the estimate, its unscaled standard error, the variance and the degrees of freedom.
  void answer(const Contrast& contrast, Effect& effect) const;
  /// The mean of each feature's values, where they have weights; otherwise empty.
  const std::vector<double>& averages() const { return averages_; }

 private:
  Observations* observations_;
  LinearModel* model_;
  std::vector<double> coefficients_;
  std::vector<double> variance_;
  std::vector<double> df_;
  std::vector<double> averages_;
  std::vector<double> rounding_;
  /// The features whose covariance is not the model's, in order. One that would take much more room than the
  /// feature's values is not kept, but worked out again.
  struct Irregular {
    std::size_t feature;
    std::optional<Covariance> covariance;
  };
  std::vector<Irregular> irregular_;
};

}  // namespace foldrank
