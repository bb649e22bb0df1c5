#pragma once

#include <span>

namespace foldrank {

/// Replaces one array's perfect-match intensities, given in ascending order, with their expected signal
/// under RMA's model: exponential signal plus normal noise (Irizarry et al. 2003). The order is kept.
/// Throws ProblemError when the intensities are too alike to fit the model.
void correct_rma_background(std::span<double> sorted);

}  // namespace foldrank
