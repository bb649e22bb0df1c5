#pragma once

// WAD and its two factors (Kadota, Nakai and Shimizu 2008).

#include "methods/method.hpp"

namespace foldrank {

Scores score_ad(const Scoring& scoring);
Scores score_w(const Scoring& scoring);
Scores score_wad(const Scoring& scoring);

/// w: each feature's place from the lowest intensity (0) to the highest (1). All are 1 if all are equal.
std::vector<double> wad_weights(std::span<const double> intensity);

/// WAD from its two terms, with them as details.
Scores weigh_differences(std::span<const double> difference, std::vector<double> intensity);

}  // namespace foldrank
