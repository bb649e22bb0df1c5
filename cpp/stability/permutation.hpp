#pragma once

// False discovery rates for scores that have no p-value, from the scores of relabelled samples.

#include <cstdint>
#include <span>
#include <vector>

#include "methods/method.hpp"

namespace foldrank {

/// The group code of each column.
using Labelling = std::vector<std::int32_t>;

/// Up to `count` labellings that shuffle the question's two groups within each pair and batch, and between
/// whole subjects. None repeats another, the true one, or their mirror images, which give the same strengths.
/// Throws ProblemError if there is none.
std::vector<Labelling> draw_labellings(const Design& design, const Question& question, std::size_t count,
                                       std::uint32_t seed);

/// samT under a shuffled labelling. As in SAM, s₀ stays that of the true labelling. It is rescaled where the
/// shuffle changes the unscaled standard error, as it does with covariates or missing values.
std::vector<double> permuted_samt(const Model& observed, const Model& permuted, double fudge);

class PermutationTally {
 public:
  /// `direction` is `smallest` or `magnitude`.
  PermutationTally(std::span<const double> observed_score, Direction direction);

  void add(std::span<const double> permuted_score);

  /// For each feature, the least rate among the lists that hold it. A list's rate is the mean number of
  /// features that a labelling scores as strongly, over its length. The true labelling counts as one of them:
  /// otherwise a small study would often claim a rate of 0 for pure noise.
  std::vector<double> false_discovery_rates() const;

 private:
  std::vector<double> weaknesses(std::span<const double> score) const;

  Direction direction_;
  std::size_t features_;
  std::vector<std::uint32_t> order_;  ///< The scored features, strongest first.
  std::vector<double> thresholds_;    ///< Their weaknesses, ascending.
  std::vector<double> as_strong_;     ///< For each threshold, the count over all labellings.
  std::vector<double> listed_;        ///< The same for the true labelling alone.
  double labellings_ = 0;
};

}  // namespace foldrank
