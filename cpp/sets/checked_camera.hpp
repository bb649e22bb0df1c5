#pragma once

#include "sets/gene_effects.hpp"

namespace foldrank {

/// The larger of two p-values, so that a set must pass both tests. camera asks whether its genes stand out
/// from the others, but takes them to be nearly independent. The second test assumes nothing of that: it
/// takes the set's mean less the mean of all genes, in moderated standard deviations, as one measurement of
/// each sample, and asks whether that changes, in camera's direction, by more than it varies between
/// replicates.
Steps<SetTest> checked_camera(const Model& model, GeneSets sets);

}  // namespace foldrank
