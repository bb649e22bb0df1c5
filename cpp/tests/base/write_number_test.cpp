#include "base/write_number.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <random>
#include <string>

namespace foldrank {
namespace {

std::string written(double value) {
  std::array<char, kLongestNumber> text{};
  return {text.data(), write_number(text.data(), value)};
}

std::string by_the_standard(double value) {
  std::array<char, kLongestNumber> text{};
  const bool is_plain = std::abs(value) >= 1e-4 && std::abs(value) < 1e16;
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

TEST(WriteNumber, SpellsNumbersAsRReadsThem) {
  EXPECT_EQ(written(-0.0), "0");
  EXPECT_EQ(written(100000), "100000");
  EXPECT_EQ(written(1.5e-7), "1.5e-07");
  EXPECT_EQ(written(-std::nan("")), "NA");
  EXPECT_EQ(written(HUGE_VAL), "Inf");
  EXPECT_EQ(written(-HUGE_VAL), "-Inf");
}

TEST(WriteNumber, GivesTheStandardLibrarysShortestDigits) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20000; ++i) {
    const auto anywhere = std::bit_cast<double>(random());
    if (!std::isfinite(anywhere)) continue;
    int exponent = 0;
    const double everyday = std::ldexp(std::frexp(anywhere, &exponent), i % 80 - 25);
    const double round = std::stod(std::to_string(i % 1201 + 1) + "e" + std::to_string(i % 31 - 10));
    for (const double value : {anywhere, everyday, round, 5e-324}) {
      ASSERT_EQ(written(value), by_the_standard(value));
    }
  }
}

}  // namespace
}  // namespace foldrank
