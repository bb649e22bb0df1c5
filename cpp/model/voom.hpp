#pragma once

#include <span>

#include "base/matrix.hpp"
#include "model/fit.hpp"
#include "model/linear_model.hpp"
#include "numeric/lowess.hpp"
#include "prepare/log_cpm.hpp"

namespace foldrank {

/// Precision weights for counts, from the trend of their variance (Law, Chen, Shi and Smyth 2014).
/// Weights are worked out for one feature at a time, and never held as a matrix.
class Voom {
 public:
  /// Finds the trend under `model`. It refers to `matrix`, which is LogCpm's, and to `model`, which must
  /// outlive it.
  Voom(const Matrix& matrix, std::span<const double> library_sizes, LinearModel& model);

  /// As fit_rows, and the average too, on voom's log-CPM with its weights. `model` may be another model of
  /// the same samples.
  void fit_rows(LinearModel& model, Fit& fit);

 private:
  /// Voom has a log-CPM of its own. False if the feature has no counts in the samples of the model.
  bool load_log_cpm(std::size_t feature, std::span<double> values) const;
  void find_weights(std::span<const double> log_cpm, std::span<double> weights);

  const Matrix* matrix_;
  LogCpm scale_;
  LinearModel* model_;
  std::vector<double> log_millions_;  ///< log2 of each sample's library size in millions.
  Polyline trend_;                    ///< √(standard deviation) against log2 count.
};

}  // namespace foldrank
