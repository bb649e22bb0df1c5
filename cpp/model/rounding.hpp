#pragma once

namespace foldrank {

/// A residual or an effect below this fraction of the values' own size is rounding error, and is made 0.
inline constexpr double kRoundingShare = 1e-13;

}  // namespace foldrank
