#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "model/design.hpp"
#include "model/effect.hpp"
#include "model/linear_fit.hpp"
#include "model/question.hpp"

namespace foldrank {

struct ModelSummary {
  /// The question's sides. A slope has none.
  std::vector<std::size_t> columns_a;
  std::vector<std::size_t> columns_b;
  /// Columns with a group that add nothing to the comparison, such as an incomplete pair's.
  std::vector<std::size_t> uninformative;
  /// Columns of a side that inform the variance but not the effect, such as those of a one-group batch.
  std::vector<std::size_t> variance_only;
  double residual_df = 0;             ///< Of a feature with no missing value.
  std::optional<double> correlation;  ///< Of samples of one subject.
};

/// A fit with one question put to it: all that a method needs. Any number of them can share the fit.
class Model {
 public:
  /// Throws ProblemError if the design cannot answer the question.
  Model(LinearFit fit, Question question);

  /// The same data and question under another design.
  Model refit(const Design& design) const { return {fit_.refit(design), question_}; }

  const LinearFit& fit() const { return fit_; }
  const Matrix& matrix() const { return fit_.matrix(); }
  const Design& design() const { return fit_.design(); }
  const Question& question() const { return question_; }
  /// Set if the question is B − A of two groups.
  std::optional<TwoGroups> groups() const { return two_groups(design(), question_); }
  bool has_counts() const { return !fit_.library_sizes().empty(); }

  /// Each is made on first use.
  const Effect& effect() const;
  /// The effect behind the reported fold change: voom's for counts, and otherwise effect().
  const Effect& reported_effect() const;

  const ModelSummary& summary() const { return summary_; }
  const std::vector<std::size_t>& columns_a() const { return summary_.columns_a; }
  const std::vector<std::size_t>& columns_b() const { return summary_.columns_b; }
  /// Every column that takes part, other groups' included, in ascending order.
  const std::vector<std::size_t>& columns() const;
  double residual_df() const { return summary_.residual_df; }

  /// Writes the whitened residuals behind effect(), one for each of columns(); missing where the value is.
  void residuals(std::size_t feature, std::span<double> out) const;
  /// The same as values less fitted values. They differ only under weights or subjects.
  void plain_residuals(std::size_t feature, std::span<double> out) const;

 private:
  LinearFit fit_;
  Question question_;
  ModelSummary summary_;
  mutable std::optional<Effect> effect_;
  mutable std::optional<Effect> voom_effect_;
};

}  // namespace foldrank
