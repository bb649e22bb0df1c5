// fmt finds the digits. Its own layout of them takes twice as long again, so that is done here.
#include "base/write_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/hot.hpp"

namespace foldrank {
namespace {

constexpr int kMostDigits = 17;

/// Halves a number under 1e8 three times, treating all of its parts at once, until each byte holds a digit.
void write_eight_digits(char* out, std::uint64_t number) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t fours = number / 10'000 | (number % 10'000) << 32U;
  const std::uint64_t hundreds = (fours * 10'486 >> 20U) & 0x7F'0000'007FU;
  const std::uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16U;
  const std::uint64_t tens = (pairs * 103 >> 10U) & 0xF'000F'000F'000FU;
  const std::uint64_t digits = tens | (pairs - 10 * tens) << 8U | 0x3030'3030'3030'3030U;
  std::memcpy(out, &digits, sizeof digits);
}

/// What fills a number of so many digits up to kMostDigits.
constexpr auto kFillers = [] {
  std::array<std::uint64_t, kMostDigits + 1> powers{};
  powers.back() = 1;
  for (std::size_t count = kMostDigits; count > 0; --count) powers[count - 1] = 10 * powers[count];
  return powers;
}();

char* write_exponent(char* out, int exponent) {
  *out++ = 'e';
  *out++ = exponent < 0 ? '-' : '+';
  const int size = std::abs(exponent);
  if (size >= 100) *out++ = static_cast<char>('0' + size / 100);
  *out++ = static_cast<char>('0' + size / 10 % 10);
  *out++ = static_cast<char>('0' + size % 10);
  return out;
}

}  // namespace

[[gnu::flatten]] FOLDRANK_HOT char* write_number(char* out, double value) {
  *out = '-';
  out += static_cast<int>(value < 0);
  if (!std::isfinite(value))
    return std::ranges::copy(std::string_view(std::isnan(value) ? "NA" : "Inf"), out).out;
  const auto [significand, shift] = fmt::detail::dragonbox::to_decimal(value);

  const int count = fmt::detail::count_digits(significand);
  const int exponent = shift + count - 1;
  const bool is_plain = !takes_exponent(value);
  const int whole = is_plain ? exponent + 1 : 1;
  if (whole <= 0) {
    std::ranges::copy(std::string_view("0.000"), out);
    out += 2 - whole;
  }

  // The digits go straight to where most numbers have them, since reading back what was just written is slow.
  constexpr std::uint64_t kEightDigits = 100'000'000;
  const std::uint64_t digits = significand * kFillers[count];
  const bool has_point = whole > 0 && whole < count;
  char* rest = out + 1 + static_cast<int>(has_point);
  *out = static_cast<char>('0' + digits / kEightDigits / kEightDigits);
  write_eight_digits(rest, digits / kEightDigits % kEightDigits);
  write_eight_digits(rest + 8, digits % kEightDigits);
  if (has_point) {
    for (int i = 1; i < whole; ++i) out[i] = out[i + 1];
    out[whole] = '.';
  }
  out += std::max(count, whole) + static_cast<int>(has_point);
  return is_plain ? out : write_exponent(out, exponent);
}

}  // namespace foldrank
