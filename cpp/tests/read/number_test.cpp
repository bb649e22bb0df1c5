#include "read/number.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>

namespace foldrank {
namespace {

TEST(Number, ReadsSignsExponentsAndThousands) {
  EXPECT_EQ(parse_number("+1.5e3", '.'), 1500);
  EXPECT_EQ(parse_number("\u22121,046,000.5", '.'), -1046000.5);
  EXPECT_EQ(parse_number("1.046,5", ','), 1046.5);
  EXPECT_EQ(parse_number("12\u00a0345", ','), 12345);
  EXPECT_EQ(parse_number("1e-999", '.'), 0);
}

TEST(Number, NeverReadsTextAsANumber) {
  for (const char* text : {"", "-", ".", "7,2", "0,046", "1,04", "1,0467", "1234,567", "1,046 000", "1 2",
                           "7.2x", "0x10", "1e", "1e999", "inf", "nan", "--1", "1-Mar"}) {
    EXPECT_EQ(parse_number(text, '.'), std::nullopt) << text;
  }
}

TEST(Number, ShortDecimalsAreCorrectlyRounded) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    std::string text = std::to_string(random() % 1'000'000'000'000'000);
    text.insert(1 + random() % std::min<std::size_t>(text.size(), 8), ".");
    const std::size_t length = text.size();
    text.append(kShortDecimalReach, "\t,/:\xFF"[i % 5]);
    const LeadingNumber number = parse_short_decimal(text.c_str(), '.');
    ASSERT_EQ(number.end, text.c_str() + length);
    ASSERT_EQ(number.value, std::strtod(text.c_str(), nullptr)) << text;
  }
  EXPECT_EQ(parse_short_decimal("9007199.254740993               ", '.').end, nullptr);
}

}  // namespace
}  // namespace foldrank
