#include "export/table_writer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace foldrank {
namespace {

/// A sign, "0.00000" and 17 digits are the most.
constexpr std::size_t kLongestNumber = 25;

char* write_text(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

/// Ranks and counts never take an exponent, which a reader of whole numbers would refuse.
char* write_number(char* out, double value) {
  if (std::isnan(value)) return write_text(out, "NA");
  if (std::isinf(value)) return write_text(out, value > 0 ? "Inf" : "-Inf");
  char* end = out + kLongestNumber;
  const double size = std::abs(value);
  if (size < 1e15 && value == std::trunc(value))
    return std::to_chars(out, end, static_cast<std::int64_t>(value)).ptr;
  const bool is_plain = size >= 1e-6 && size < 1e15;
  return std::to_chars(out, end, value, is_plain ? std::chars_format::fixed : std::chars_format::scientific)
      .ptr;
}

}  // namespace

std::vector<unsigned char> write_rows(std::span<const double> row_major,
                                      std::span<const unsigned char> is_text,
                                      std::span<const unsigned char> texts, std::size_t columns,
                                      char delimiter) {
  if (columns == 0 || row_major.size() % columns != 0 || is_text.size() != row_major.size())
    throw std::invalid_argument("The rows are ragged");
  std::vector<char> text(row_major.size() * (kLongestNumber + 1) + texts.size());
  char* out = text.data();
  for (std::size_t first = 0; first < row_major.size(); first += columns) {
    for (std::size_t cell = first; cell < first + columns; ++cell) {
      const double value = row_major[cell];
      if (is_text[cell] == 0) {
        out = write_number(out, value);
      } else if (value >= 0 && value <= static_cast<double>(texts.size())) {
        const auto length = static_cast<std::size_t>(value);
        out = std::ranges::copy(texts.first(length), out).out;
        texts = texts.subspan(length);
      } else {
        throw std::invalid_argument("A cell is longer than the text");
      }
      *out++ = delimiter;
    }
    out[-1] = '\n';
  }
  return {text.data(), out};
}

}  // namespace foldrank
