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

/// Copies a fixed length, which is much quicker, and keeps only `count` of it.
char* keep(char* out, const char* text, int count) {
  std::memcpy(out, text, kLongestNumber);
  return out + count;
}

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

  // The digits have zeros before and after them, for a point that lies outside.
  constexpr int kEnd = 24;
  constexpr std::uint64_t kEightDigits = 100'000'000;
  std::array<char, 2 * kEnd + 16> padded{};
  padded.fill('0');
  write_eight_digits(&padded[kEnd - 8], significand % kEightDigits);
  write_eight_digits(&padded[kEnd - 16], significand / kEightDigits % kEightDigits);
  padded[kEnd - kMostDigits] = static_cast<char>('0' + significand / kEightDigits / kEightDigits);

  const int count = fmt::detail::count_digits(significand);
  const int exponent = shift + count - 1;
  const bool is_plain = !takes_exponent(value);
  const int decimals = is_plain ? -shift : count - 1;
  const int whole = std::max(count - decimals, 1);
  const char* point = &padded[kEnd - decimals];
  out = keep(out, point - whole, whole);
  if (decimals > 0) {
    *out++ = '.';
    out = keep(out, point, decimals);
  }
  return is_plain ? out : write_exponent(out, exponent);
}

}  // namespace foldrank
