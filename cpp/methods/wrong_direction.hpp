#pragma once

// The chance that an effect's sign is wrong, after Stephens (2017): true effects are taken to be spread about
// 0 as a mixture of normals, which is learnt from all the features. No effect is taken to be exactly 0, so
// the chance is at most a half, and says whether more samples would show the same direction, not whether the
// effect matters.

#include <span>
#include <vector>

namespace foldrank {

/// The size of the normal deviate that is about as rare as this t (Wallace 1959). `df` is finite and at
/// least 1.
double normal_size(double t, double df);

/// From the sizes of normal deviates, none of them missing.
std::vector<double> wrong_direction_chances(std::span<const double> sizes);

}  // namespace foldrank
