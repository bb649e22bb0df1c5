#pragma once

#include "sets/gene_effects.hpp"

namespace foldrank {

/// For each set, the sum of squares of its mean residuals less the background's. It is the same for every
/// question of a fit.
struct SetScatter {
  std::vector<double> squares;
  std::vector<double> between_subjects;  ///< The part that the subjects' means explain.
};

Steps<SetScatter> set_scatter(const Model& model, GeneSets sets);

/// The larger of two p-values, so that a set must pass both tests. camera asks whether its genes stand out
/// from the others, but takes them to be nearly independent. The second test assumes nothing of that: it
/// takes the set's mean less the mean of all genes, in moderated standard deviations, as one measurement of
/// each sample, and asks whether that changes, in camera's direction, by more than it varies between
/// replicates.
SetTest checked_camera(const Model& model, const GeneSets& sets, const SetScatter& scatter);

}  // namespace foldrank
