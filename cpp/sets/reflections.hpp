#pragma once

// The basis that limma gets for a gene's residuals: Householder's reflections of R's whitened model matrix,
// ~ pair + batches + covariates + group with the contrast last, and with LINPACK's signs.

#include <cstddef>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "model/terms.hpp"
#include "sets/factor_reflections.hpp"

namespace foldrank {

class Reflections {
 public:
  /// It refers to the model's fit, which must outlive it.
  explicit Reflections(const Model& model);

  /// `weights` are a feature's own, or empty.
  void decompose(std::span<const double> weights);
  /// Overwrites the values, and gives the part of them that no term explains.
  std::span<double> residual_part(std::span<double> values);

 private:
  void whiten(std::span<double> values) const;
  std::span<double> reflect(std::span<double> values);

  const Terms* terms_;
  FactorReflections first_factor_;
  std::vector<std::vector<double>> columns_;  ///< Those after the first factor's.
  std::vector<double> root_weights_;
  std::vector<std::vector<double>> mirrors_;
  std::vector<bool> is_redundant_;
};

}  // namespace foldrank
