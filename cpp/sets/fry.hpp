#pragma once

#include "sets/gene_effects.hpp"

namespace foldrank {

/// limma's directional fry, the limit of roast's rotations (Wu et al. 2010): whether a set's genes change on
/// average, whatever the other genes do.
Steps<SetTest> fry(const Model& model, GeneSets sets);

}  // namespace foldrank
