#pragma once

#include "model/design.hpp"
#include "model/observations.hpp"

namespace foldrank {

/// The correlation of samples of one subject, common to all features (Smyth, Michaud and Scott 2005): each
/// feature's own REML estimate, averaged on Fisher's scale without the top and bottom 15%. It is 0 where the
/// design leaves nothing to estimate it from.
double consensus_correlation(Observations& observations, Design design);

}  // namespace foldrank
