#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "signature/linear_score.hpp"
#include "signature/outcome.hpp"

namespace foldrank {

/// Some columns of a matrix with their outcome: all that a model may see. A missing value is given the mean
/// of its feature over these columns. The matrix must outlive it.
class Training {
 public:
  /// `outcome` has an entry for each column of the matrix; only those of `columns` are read.
  Training(const Matrix& matrix, const Outcome& outcome, std::span<const std::uint32_t> columns);

  std::size_t samples() const { return columns_.size(); }
  std::size_t features() const { return centres_.size(); }
  const Outcome& outcome() const { return outcome_; }
  /// See null_residuals.
  const std::vector<double>& residuals() const { return residuals_; }
  /// Each feature's standard deviation, with the number of samples as divisor. It is 0 for a feature of no
  /// use: one that is constant, or is missing from over a third of the samples.
  const std::vector<double>& scales() const { return scales_; }
  /// Each standardised feature times the residuals, summed: its score statistic, but for a common factor.
  const std::vector<double>& products() const { return products_; }

  /// A value for each sample, spread over the matrix's columns with 0 in the others.
  std::vector<double> by_column(std::span<const double> values) const;
  /// A standardised feature times values from by_column, summed. They must sum to 0.
  double product(std::size_t row, std::span<const double> by_column) const;
  void append_standardised(std::size_t row, std::vector<double>& columns) const;
  /// The model with these coefficients of standardised features. Those of 0 are left out.
  LinearScore score_of(std::span<const std::uint32_t> rows, std::span<const double> coefficients,
                       double intercept) const;

 private:
  void summarise(std::size_t row, std::span<const double> taken, std::span<const double> residuals);

  const Matrix* matrix_;
  std::vector<std::uint32_t> columns_;
  Outcome outcome_;
  std::vector<double> residuals_, centres_, scales_, products_;
};

/// Up to `count` of the rows in `among`, largest |strength| first and then in order, without those of none.
std::vector<std::uint32_t> strongest(std::span<const double> strength, std::vector<std::uint32_t> among,
                                     std::size_t count);

}  // namespace foldrank
