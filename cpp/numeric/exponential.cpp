#include "numeric/exponential.hpp"

#include <numbers>

#include "base/hot.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {
namespace {

/// At these, the power of two is 0 or infinite.
constexpr double kLowest = -709;
constexpr double kHighest = 710;
/// Adding this rounds to a whole number, and leaves in the low bits the exponent of that power of two.
constexpr double kRounder = 0x1.8p52 + 1023;
/// ln 2, in two parts, of which the first is short enough for its multiples to be exact.
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

/// a + bx + cx² + dx³
[[gnu::always_inline]] inline Lanes cubic(Lanes x, double a, double b, double c, double d) {
  return (held(a) + x * held(b)) + (x * x) * (held(c) + x * held(d));
}

/// A power of two, times Taylor's series for the rest.
[[gnu::always_inline]] inline Lanes exponential(Lanes values) {
  values = held(kHighest) < values ? held(kHighest) : values;
  values = values < held(kLowest) ? held(kLowest) : values;
  const Lanes rounded = values * held(std::numbers::log2e) + held(kRounder);
  const Lanes twos = rounded - held(kRounder);
  const Lanes x = (values - twos * held(kLn2High)) - twos * held(kLn2Low);
  const Lanes x4 = (x * x) * (x * x);
  const Lanes low = cubic(x, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120);
  const Lanes middle = cubic(x, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880);
  const Lanes high = cubic(x, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800);
  const Lanes series = held(1) + (x + (x * x) * (low + x4 * (middle + x4 * high)));
  return series * __builtin_bit_cast(Lanes, __builtin_bit_cast(LaneMask, rounded) << 52);
}

}  // namespace

FOLDRANK_HOT void exponentiate(std::span<double> values) {
  std::size_t i = 0;
  for (; i + 1 < values.size(); i += 2) store_lanes(exponential(load_lanes(&values[i])), &values[i]);
  if (i < values.size()) values[i] = exponential(Lanes{values[i]})[0];
}

}  // namespace foldrank
