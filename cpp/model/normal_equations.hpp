#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/term_products.hpp"
#include "model/terms.hpp"

namespace foldrank {

/// XᵀWX of a design's terms, for weights that change many times for each feature. Everything goes in and
/// comes out as a value for each sample, so no caller meets a coefficient. Absorbed blocks cost one division
/// each.
class NormalEquations {
 public:
  /// The terms must have no subjects. Their own weights are ignored.
  explicit NormalEquations(const Terms& terms);

  std::size_t samples() const { return block_.size(); }
  /// The rank when no weight is 0.
  std::size_t parameters() const { return block_work_.size() + work_.size(); }
  const std::vector<std::size_t>& blocks() const { return block_; }
  /// For each sample, the first that has the same value in every term.
  std::vector<std::size_t> cells() const;

  /// A sample of weight 0 takes no part. The rest describe the last weights.
  void weigh(std::span<const double> weights);
  std::size_t rank() const;
  /// Up to a constant.
  double log_determinant() const;
  /// Replaces g with X(XᵀWX)⁻¹Xᵀg. For g = Wy, that is the fitted values of y.
  void solve(std::span<double> g);
  /// xᵀ(XᵀWX)⁻¹x: times the sample's weight, its leverage.
  double fitted_variance(std::size_t sample);

 private:
  std::span<const double> row(std::size_t sample) const {
    return std::span(rows_).subspan(sample * work_.size(), work_.size());
  }
  double pivot(std::size_t term) const { return products_.row(term)[term]; }
  double per_weight(double value, std::size_t block) const;
  void subtract_centres(std::size_t block, double multiple);
  void substitute_forward();

  std::vector<std::size_t> block_;
  TermProducts products_;
  Weighting weighting_;
  std::vector<double> rows_;  ///< The terms besides the blocks, sample after sample.
  std::vector<double> block_work_;
  std::vector<double> work_;
};

}  // namespace foldrank
