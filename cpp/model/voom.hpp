#pragma once

#include <optional>
#include <span>

#include "base/matrix.hpp"
#include "model/equal_depth.hpp"
#include "model/linear_model.hpp"
#include "numeric/gridded_polyline.hpp"
#include "prepare/log_cpm.hpp"

namespace foldrank {

/// Precision weights for counts, from the trend of their variance (Law, Chen, Shi and Smyth 2014).
/// Weights are worked out for one feature at a time, and never held as a matrix. Where the groups' libraries
/// are far apart in size, the values and weights are EqualDepth's instead.
class Voom {
 public:
  /// Finds the trend under the design, without its subjects. It refers to `matrix`, which is LogCpm's.
  Voom(const Matrix& matrix, std::span<const double> library_sizes, const Design& design);

  /// Writes a feature's values on voom's own log-CPM, and their weights, for the samples that take part.
  void load(std::size_t feature, std::span<double> values, std::span<double> weights);

 private:
  void load_counts(std::size_t feature, std::span<double> counts) const;
  /// False if the feature has no counts in the samples of the model.
  bool load_log_cpm(std::size_t feature, std::span<double> values) const;
  /// Returns the feature's rate.
  double load_equalised(std::size_t feature, std::span<double> values) const;
  /// The mean of the two highest rates among the groups.
  double leading_rate(std::size_t feature) const;
  void load_stretched(std::size_t feature, std::span<double> values, std::span<double> weights) const;
  /// The quarter of the features with the highest rates.
  std::vector<std::size_t> well_counted() const;
  void correct_sizes(std::vector<double>& sizes) const;
  double typical_dispersion();

  const Matrix* matrix_;
  LogCpm scale_;
  LinearModel model_;
  mutable std::vector<double> row_;   ///< Working space.
  std::vector<double> log_millions_;  ///< log2 of each sample's library size in millions.
  GriddedPolyline trend_;             ///< √(standard deviation) against log2 count.
  std::optional<EqualDepth> equal_depth_;
  std::vector<std::vector<std::size_t>> groups_;  ///< At equal depth, the samples of each.
  double dispersion_ = 0;
};

}  // namespace foldrank
