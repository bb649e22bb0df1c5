#pragma once

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "sets/gene_sets.hpp"

namespace foldrank {

/// ssGSEA (Barbie et al. 2009) as GSVA 1.46 has it: a row for each set, and a column for each of the
/// matrix's. A sample's missing genes are left out of its ranking. All scores are divided by their range.
Steps<Matrix> sample_scores(const Matrix& values, GeneSets sets);

}  // namespace foldrank
