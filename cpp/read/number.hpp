#pragma once

// What one cell of a table says, as a number.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace foldrank {

/// Reads a correctly rounded number whose decimal mark is `mark` ('.' or ','). The other mark, a space
/// or an apostrophe may separate thousands, but only in groups of three.
std::optional<double> parse_number(std::string_view text, char mark);

/// Whether text is one of the usual spellings of a missing value, a spreadsheet's error or an infinity.
bool spells_missing(std::string_view text);

enum class CellKind : unsigned char { empty, missing, number, decimal_comma, text };

/// `decimal_comma` is for a number that cannot be read with a decimal point.
CellKind kind_of_cell(std::string_view text);

struct LeadingNumber {
  const char* end = nullptr;  ///< Null if the text does not start with such a number.
  double value = 0;
  int decimals = 0;
};

/// The number, of any length, with which `text` starts. Its decimals are not counted.
LeadingNumber parse_long_decimal(std::string_view text, char mark);

/// How many bytes parse_short_decimal may look at.
inline constexpr std::ptrdiff_t kShortDecimalReach = 32;

struct DigitRun {
  std::uint64_t value;
  int length;
};

/// Up to eight leading digits, taken as one machine word, so that their number costs no branch.
inline DigitRun read_digit_run(const char* text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  word ^= '0' * kEachByte;
  const int length = std::countr_zero((word | (word + 6 * kEachByte)) & (0xF0 * kEachByte)) / 8;
  if (length == 0) return {0, 0};
  word <<= 64 - 8 * length;
  // Neighbours merge into pairs of digits, then fours, then all eight.
  word = (word * 10 + (word >> 8U)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16U)) & 0x0000FFFF0000FFFF;
  return {(word * 10000 + (word >> 32U)) & 0xFFFFFFFF, length};
}

/// The quick way to read the usual cell: a sign, at most 15 digits and a mark. The digits and the power of
/// ten are then both exact, so one division rounds correctly. The caller must check what follows `end`.
[[gnu::always_inline]] inline LeadingNumber parse_short_decimal(const char* text, char mark) {
  constexpr int kExactDigits = 15;
  static constexpr auto kPowers = [] {
    std::array<std::int64_t, kExactDigits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
  }();
  const bool negative = *text == '-';
  text += static_cast<int>(negative);
  std::uint64_t digits = 0;
  const auto take_digits = [&] {
    const DigitRun run = read_digit_run(text);
    digits = digits * kPowers[run.length] + run.value;
    text += run.length;
    return run.length;
  };
  const int whole = take_digits();
  int decimals = 0;
  if (*text == mark) {
    ++text;
    decimals = take_digits();
    if (decimals == 0) return {};
    if (decimals == 8) decimals += take_digits();
  }
  if (whole == 0 || whole + decimals > kExactDigits) return {};
  const double size =
      static_cast<double>(static_cast<std::int64_t>(digits)) / static_cast<double>(kPowers[decimals]);
  return {text, negative ? -size : size, decimals};
}

}  // namespace foldrank
