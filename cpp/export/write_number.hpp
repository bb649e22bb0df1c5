#pragma once

#include <cstddef>

namespace foldrank {

/// A sign, 17 digits, a point and "e-308".
inline constexpr std::size_t kLongestNumber = 24;
/// How many bytes from `out` write_number may overwrite, which is more than it keeps.
inline constexpr std::size_t kNumberReach = 48;

/// Writes the fewest digits that read back as the same number, or R's spelling of what is none, and returns
/// the end. Only numbers under 1e-4 or from 1e16 take an exponent, so ranks and counts never do.
char* write_number(char* out, double value);

}  // namespace foldrank
