#pragma once

#include <cmath>
#include <cstddef>

namespace foldrank {

/// A sign, 17 digits, a point and "e-308". Any of this room may be overwritten.
inline constexpr std::size_t kLongestNumber = 24;
/// Ranks and counts never do.
inline bool takes_exponent(double value) {
  return value != 0 && (std::abs(value) < 1e-4 || std::abs(value) >= 1e16);
}

/// Writes the fewest digits that read back as the same number, or R's spelling of what is none, and returns
/// the end.
char* write_number(char* out, double value);

}  // namespace foldrank
