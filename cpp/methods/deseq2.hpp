#pragma once

#include "methods/method.hpp"

namespace foldrank {

/// DESeq2's Wald test (Love, Huber and Anders 2014) or, for several contrasts together, its likelihood ratio
/// test.
Steps<Scores> score_deseq2(Scoring scoring);

}  // namespace foldrank
