#pragma once

// The level of each sample, read from the features that vary least, on log2 values. Unlike a median, it is
// not moved by features that truly change, even when many change the same way. It is a least trimmed squares
// fit of feature + sample, found by concentration steps (Rousseeuw and Van Driessen 2006).

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"

namespace foldrank {

struct StableFeatures {
  std::vector<std::size_t> rows;
  std::vector<double> centres;  ///< Each one's mean, once the samples' levels are taken off.
};

/// The stabler half of the features. Those that are constant, mostly missing or at a floor are never chosen.
Steps<StableFeatures> stable_features(const Matrix& values);

/// Each sample's mean distance from the centres. Missing where it has none of the features.
std::vector<double> levels_at(const Matrix& values, const StableFeatures& features);

/// Whether samples look as if they were never normalised.
struct Unevenness {
  bool in_level = false;
  bool in_spread = false;
  /// Whether levels differ among samples of one group too, as they do when the cause is technical.
  bool within_groups = false;
  double level_range = 0;  ///< From the lowest sample to the highest, in log2 units.
};

/// Reads at most a few thousand evenly spaced rows. `groups` has a code for each column, or is empty.
Unevenness judge_unevenness(const Matrix& values, std::span<const int> groups);

/// Whether one group lies higher than another in nearly every feature, the stablest as much as the rest. That
/// shows an offset which is too small to stand out from the drift among samples.
bool groups_are_offset(const Matrix& values, std::span<const int> groups);

}  // namespace foldrank
