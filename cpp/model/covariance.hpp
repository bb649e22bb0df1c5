#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/question.hpp"

namespace foldrank {

/// The covariance of a fit's coefficients, in units of the residual variance: diag(own) + Σ s·sᵀ over
/// `shared`. Each list holds vectors with a value for each coefficient, one after another.
struct Covariance {
  /// Empty, or one vector. Infinite for a group that has no values.
  std::vector<double> own;
  std::vector<double> shared;
  /// Changes of the coefficients that leave the fit as it is. A contrast that feels one cannot be estimated.
  std::vector<double> aliased;

  std::size_t size() const { return own.size() + shared.size() + aliased.size(); }
};

/// Adds a vector to one of a Covariance's lists.
void append_unless_zero(std::vector<double>& list, std::span<const double> tag);

/// A contrast without its zeros, so that two groups out of a hundred cost what two out of two do.
class SparseContrast {
 public:
  /// `units` are those of Terms.
  SparseContrast(const Contrast& contrast, std::span<const double> units);

  double of(std::span<const double> coefficients) const;
  /// Missing if the contrast cannot be estimated.
  double unscaled_se(const Covariance& covariance) const;

 private:
  struct Weight {
    std::size_t coefficient;
    double value;
  };
  std::vector<Weight> weights_;
  std::size_t coefficients_;
  double negligible_ = 0;
};

}  // namespace foldrank
