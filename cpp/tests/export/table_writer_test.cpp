#include "export/table_writer.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace foldrank {
namespace {

std::string written(const std::vector<double>& values) {
  const auto bytes = write_rows(values, std::vector<unsigned char>(values.size()), {}, values.size(), ' ');
  return {bytes.begin(), bytes.end()};
}

TEST(TableWriter, SpellsNumbersAsRReadsThem) {
  const double infinity = std::numeric_limits<double>::infinity();
  EXPECT_EQ(written({100000, -0.0, 0.0001, -2.5, 1.5e-7, 1e15}), "100000 0 0.0001 -2.5 1.5e-07 1e+15\n");
  EXPECT_EQ(written({std::nan(""), infinity, -infinity}), "NA Inf -Inf\n");
}

TEST(TableWriter, CopiesTextIntoItsCells) {
  const std::vector<double> values{2, 1, 2, 1};
  const std::vector<unsigned char> is_text{1, 0, 0, 1};
  const std::vector<unsigned char> texts{'a', 'b', 'c'};
  const auto bytes = write_rows(values, is_text, texts, 2, ',');
  EXPECT_EQ(std::string(bytes.begin(), bytes.end()), "ab,1\n2,c\n");
  EXPECT_THROW(write_rows(values, is_text, texts, 3, ','), std::invalid_argument);
  EXPECT_THROW(write_rows(values, is_text, std::span(texts).first(2), 2, ','), std::invalid_argument);
}

TEST(TableWriter, EveryNumberReadsBackTheSame) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20000; ++i) {
    const auto anywhere = std::bit_cast<double>(random());
    if (!std::isfinite(anywhere)) continue;
    int exponent = 0;
    for (const double value : {anywhere, std::ldexp(std::frexp(anywhere, &exponent), i % 80 - 25)})
      ASSERT_EQ(std::strtod(written({value}).c_str(), nullptr), value);
  }
}

}  // namespace
}  // namespace foldrank
