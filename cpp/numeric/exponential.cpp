#include "numeric/exponential.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "base/hot.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kBlock = 256;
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

/// Splits each value into a multiple of ln 2 and a rest. It leaves the rest, and gives that power of two.
[[gnu::always_inline]] inline Lanes take_power_of_two(Lanes& values) {
  values = higher_of(lower_of(values, held(kHighest)), held(kLowest));
  const Lanes rounded = values * held(std::numbers::log2e) + held(kRounder);
  const Lanes twos = rounded - held(kRounder);
  values = (values - twos * held(kLn2High)) - twos * held(kLn2Low);
  return __builtin_bit_cast(Lanes, __builtin_bit_cast(LaneMask, rounded) << 52);
}

/// The same for exponents of two.
[[gnu::always_inline]] inline Lanes take_whole_part(Lanes& values) {
  values = higher_of(lower_of(values, held(1024)), held(-1023));
  const Lanes rounded = values + held(kRounder);
  values = (values - (rounded - held(kRounder))) * held(std::numbers::ln2);
  return __builtin_bit_cast(Lanes, __builtin_bit_cast(LaneMask, rounded) << 52);
}

[[gnu::always_inline]] inline Lanes taylor_series(Lanes x) {
  const Lanes x4 = (x * x) * (x * x);
  const Lanes low = cubic(x, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120);
  const Lanes middle = cubic(x, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880);
  const Lanes high = cubic(x, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800);
  return held(1) + ((x + (x * x) * low) + ((x * x) * x4) * (middle + x4 * high));
}

/// Of an even number of values. In one loop, each would wait too long for the one before to make room.
template <Lanes (*kSplit)(Lanes&)>
FOLDRANK_HOT void exponentiate_block(std::span<double> values) {
  std::array<Lanes, kBlock / 2> powers;
  for (std::size_t i = 0; i < values.size(); i += 2) {
    Lanes two = load_lanes(&values[i]);
    powers[i / 2] = kSplit(two);
    store_lanes(two, &values[i]);
  }
  for (std::size_t i = 0; i < values.size(); i += 2)
    store_lanes(taylor_series(load_lanes(&values[i])) * powers[i / 2], &values[i]);
}

/// A positive, normal value as 2^twos × (1 + f), where 1 + f lies between √½ and √2.
struct Reduced {
  Lanes twos;
  Lanes f;
  Lanes s;  ///< f/(2 + f), so that ln(1 + f) = 2 artanh(s).
};

[[gnu::always_inline]] inline Reduced reduced(Lanes values) {
  using Bits = std::uint64_t __attribute__((vector_size(16)));
  const auto bits = [](Lanes of) { return __builtin_bit_cast(Bits, of); };
  const Bits exponent = (bits(values) + (bits(held(1)) - bits(held(std::numbers::sqrt2 / 2)))) >> 52U;
  const Lanes twos = __builtin_bit_cast(Lanes, exponent | bits(held(0x1p52))) - held(0x1p52 + 1023);
  const Lanes f = __builtin_bit_cast(Lanes, bits(values) - (exponent << 52U) + bits(held(1))) - held(1);
  return {twos, f, f / (held(2) + f)};
}

[[gnu::always_inline]] inline Lanes logarithm(const Reduced& value) {
  const auto& [twos, f, s] = value;
  const Lanes z = s * s;
  const Lanes z4 = (z * z) * (z * z);
  const Lanes series =
      cubic(z, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9) +
      z4 * (cubic(z, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17) + z4 * (held(2.0 / 19) + z * held(2.0 / 21)));
  return twos * held(kLn2High) + (f - (s * (f - z * series) - twos * held(kLn2Low)));
}

/// Of an even number of values.
FOLDRANK_HOT void take_logarithms_of_block(std::span<double> values) {
  using Limits = std::numeric_limits<double>;
  std::array<double, kBlock> given;
  std::array<Reduced, kBlock / 2> parts;
  LaneMask are_normal = ~LaneMask{};
  for (std::size_t i = 0; i < values.size(); i += 2) {
    const Lanes two = load_lanes(&values[i]);
    are_normal &= (two >= held(Limits::min())) & (two <= held(Limits::max()));
    store_lanes(two, &given[i]);
    parts[i / 2] = reduced(two);
  }
  for (std::size_t i = 0; i < values.size(); i += 2) store_lanes(logarithm(parts[i / 2]), &values[i]);
  if (are_normal[0] != 0 && are_normal[1] != 0) return;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (given[i] <= 0 || !std::isnormal(given[i])) values[i] = std::log(given[i]);
  }
}

void in_blocks(std::span<double> values, void (*change)(std::span<double>)) {
  const std::size_t even = values.size() / 2 * 2;
  for (std::size_t i = 0; i < even; i += kBlock) change(values.subspan(i, std::min(kBlock, even - i)));
  if (even == values.size()) return;
  std::array<double, 2> last{values.back(), 1};
  change(last);
  values.back() = last[0];
}

}  // namespace

void exponentiate(std::span<double> values) { in_blocks(values, exponentiate_block<take_power_of_two>); }
void raise_two_to(std::span<double> values) { in_blocks(values, exponentiate_block<take_whole_part>); }
void take_logarithms(std::span<double> values) { in_blocks(values, take_logarithms_of_block); }

}  // namespace foldrank
