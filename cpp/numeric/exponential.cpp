#include "numeric/exponential.hpp"

#include <numbers>

#include "base/hot.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {
namespace {

/// Past this the result is 0 or infinite.
constexpr double kReach = 750;
/// Adding this rounds to a whole number, which is then in the low bits.
constexpr double kRounder = 0x1.8p52;
/// ln 2, in two parts, of which the first is short enough for its multiples to be exact.
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

inline Lanes power_of_two(Lanes whole) {
  return __builtin_bit_cast(Lanes, __builtin_bit_cast(LaneMask, whole + (kRounder + 1023)) << 52);
}

/// A power of two, times Taylor's series for the rest.
inline Lanes exponential(Lanes values) {
  values = kReach < values ? Lanes{} + kReach : values;
  values = values < -kReach ? Lanes{} - kReach : values;
  const Lanes twos = (values * std::numbers::log2e + kRounder) - kRounder;
  const Lanes x = (values - twos * kLn2High) - twos * kLn2Low;
  const Lanes x2 = x * x;
  const Lanes x4 = x2 * x2;
  const Lanes low = (1.0 / 2 + x * (1.0 / 6)) + x2 * (1.0 / 24 + x * (1.0 / 120));
  const Lanes middle = (1.0 / 720 + x * (1.0 / 5040)) + x2 * (1.0 / 40320 + x * (1.0 / 362880));
  const Lanes high = (1.0 / 3628800 + x * (1.0 / 39916800)) + x2 * (1.0 / 479001600 + x * (1.0 / 6227020800));
  const Lanes series = 1 + (x + x2 * (low + x4 * (middle + x4 * high)));
  // In two steps, since the whole power may be too large or too small for a double.
  const Lanes half = (twos * 0.5 + kRounder) - kRounder;
  return series * power_of_two(half) * power_of_two(twos - half);
}

}  // namespace

FOLDRANK_HOT void exponentiate(std::span<double> values) {
  std::size_t i = 0;
  for (; i + 1 < values.size(); i += 2) store_lanes(exponential(load_lanes(&values[i])), &values[i]);
  if (i < values.size()) values[i] = exponential(Lanes{values[i]})[0];
}

}  // namespace foldrank
