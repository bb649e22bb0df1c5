#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "model/covariance.hpp"
#include "model/term_products.hpp"
#include "model/terms.hpp"
#include "numeric/pack.hpp"

namespace foldrank {

/// One feature's values, for the samples that take part.
struct Row {
  std::span<double> values;
  std::span<const double> weights =
      {};  ///< Its own precisions, besides the design's. Empty if all are equal.
};

/// One feature's least-squares result. It refers to the model's working space, so it lasts until the next
/// fit.
struct Solution {
  std::span<const double> coefficients;
  const Covariance* covariance;  ///< The model's own covariance() if the feature is complete and unweighted.
  double variance;               ///< Exactly 0 for a perfect fit, and missing where df is 0.
  double df;
  double rounding;  ///< An estimate of no more than this many unscaled standard errors is rounding error.
};

/// The results of many features, by feature.
struct Solutions {
  Solutions(std::size_t features, std::size_t coefficient_count);

  std::vector<std::vector<double>> coefficients;
  std::vector<double> variance;
  std::vector<double> df;
  std::vector<double> rounding;
};

/// Generalised least squares for one feature after another. The design is decomposed once for all complete
/// features. One that has weights or missing values is fitted by its own normal equations.
class LinearModel {
 public:
  explicit LinearModel(Terms terms);

  const Terms& terms() const { return terms_; }
  /// The same model, in which each term but the indicators is orthogonal to those before it.
  Terms orthogonal_terms() const;
  const std::vector<std::size_t>& columns() const { return terms_.columns; }

  /// These describe a feature with no missing value.
  const Covariance& covariance() const { return complete_.covariance; }
  double residual_df() const { return residual_df_; }
  /// The share of a sample's whitened value that it explains itself.
  double leverage(std::size_t sample) const;
  /// Missing if the contrast cannot be estimated.
  double unscaled_se(const Contrast& contrast) const;
  /// How much each sample's whitened value moves the contrast's estimate.
  std::vector<double> influences(const Contrast& contrast) const;
  /// Orthonormal directions that span the whitened terms, bar absorbed blocks; laid out as those of Terms.
  std::span<const double> basis() const { return complete_.basis; }
  /// The same for the nests, if there are any. No two share a sample, so one value for each sample holds them
  /// all.
  std::span<const double> nest_basis() const { return complete_.nest_basis; }

  /// Replaces the values with their whitened residuals, which would be independent with equal variance had
  /// nothing been fitted. They stay missing where they were.
  Solution fit(Row row);
  /// The same for at most a Pack of rows of the matrix that have no missing value, which is several times
  /// quicker.
  void fit_pack(const Matrix& matrix, std::span<const std::size_t> features, std::vector<Pack>& work,
                Solutions& solutions) const;
  /// Leaves the whitened residuals of such rows at the start of `work`.
  void residualise(const PackRows& rows, std::vector<Pack>& work) const;
  /// These two describe the last fit of one row. This one turns its whitened residuals into values less
  /// fitted values.
  void unwhiten(std::span<double> residuals) const { unwhiten(last(), residuals); }
  /// The products of the terms with its whitened residuals, which this overwrites.
  TermProducts& products_with(std::span<double> residuals);

 private:
  struct Decomposition : Weighting {
    std::vector<double> basis;  ///< Only the complete one has any.
    std::vector<double> nest_basis;
    Covariance covariance;
    bool is_even = false;  ///< Every weight is 1.
  };

  std::size_t stride() const { return columns().size() + terms_.units.size(); }
  const Decomposition& last() const { return used_complete_ ? complete_ : current_; }
  // A Value is one feature's, or a Pack of several features'.
  template <class Value>
  void centre_blocks(const Decomposition& parts, std::span<Value> direction) const;
  template <class Value>
  void shrink_subjects(const Decomposition& parts, std::span<Value> values, double power) const;
  template <class Value>
  void whiten(const Decomposition& parts, std::span<Value> direction) const;
  template <class Value>
  void project_out(std::span<const double> basis, std::span<Value> direction) const;
  void decompose_nests(Decomposition& parts) const;
  void weigh(Decomposition& parts) const;
  void decompose();
  TermProducts& products();
  /// Gives the weighted sums of the values' own squares.
  Pack load_whitened(const PackRows& rows, std::vector<Pack>& work) const;
  void take_weights(Row row);
  void load(std::span<const double> values);
  double residualise(int rounds);
  void unwhiten(const Decomposition& parts, std::span<double> residuals) const;

  Terms terms_;
  Members in_block_;
  Members in_nest_;
  Decomposition complete_;
  double residual_df_ = 0;
  Decomposition current_;
  bool used_complete_ = true;
  std::optional<TermProducts> products_;  ///< Made on first use.
  std::vector<double> work_;              ///< A direction: the residuals, and then the coefficients negated.
};

}  // namespace foldrank
