#pragma once

#include <optional>

#include "sets/gene_effects.hpp"

namespace foldrank {

/// limma's figure for the correlation of two genes in a set.
inline constexpr double kUsualCorrelation = 0.01;

/// Wu and Smyth (2012): whether a set's moderated t differ from the other genes'. Without a correlation, each
/// set's own is estimated from the residuals.
Steps<SetTest> camera(const Model& model, GeneSets sets, std::optional<double> correlation);

/// The same for a given correlation, without the FDR.
SetTest camera_of(const GeneEffects& genes, const GeneSets& sets, double correlation);

}  // namespace foldrank
