#pragma once

#include "read/cdf.hpp"
#include "read/cel.hpp"

namespace foldrank {

/// The share of the variance in log2 perfect matches that lies between probe sets. The probes of a set
/// measure one transcript, so the share is large under the chip's own layout, and near 0 under another
/// chip's.
double layout_fit(const ChipLayout& layout, const Cel& cel);

}  // namespace foldrank
