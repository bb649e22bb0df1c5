#pragma once

#include "methods/method.hpp"

namespace foldrank {

/// edgeR 3's quasi-likelihood F test (Lund et al. 2012; Lun and Smyth 2017). The score of one contrast is the
/// root of F, with the sign of the change.
Steps<Scores> score_qlf(Scoring scoring);

}  // namespace foldrank
