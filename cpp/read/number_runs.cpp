#include "read/number_runs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "base/hot.hpp"
#include "base/write_number.hpp"
#include "read/number.hpp"

namespace foldrank {
namespace {

constexpr std::string_view kOpening = "<c r=\"";

struct NumberCell {
  std::string_view xml;
  std::string_view address;
  std::size_t column;
  std::size_t row;
  double value;
};

bool take(std::string_view& text, std::string_view wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(wanted.size());
  return true;
}

/// Takes up to `most` characters from `zero` to `last`, as the digits of a number.
std::size_t take_digits(std::string_view& text, std::size_t most, char zero, char last, std::size_t base) {
  std::size_t number = 0;
  for (; most > 0 && !text.empty() && text[0] >= zero && text[0] <= last; --most, text.remove_prefix(1))
    number = base * number + static_cast<std::size_t>(text[0] - zero);
  return number;
}

/// The cell with which `text` starts, if it is written in the usual way and its number needs no exponent.
[[gnu::flatten]] FOLDRANK_HOT std::optional<NumberCell> number_cell(
    std::string_view text, std::span<const std::size_t> plain_styles) {
  std::string_view rest = text;
  if (!take(rest, kOpening)) return std::nullopt;
  const char* address = rest.data();
  const std::size_t column = take_digits(rest, 3, 'A' - 1, 'Z', 26);
  const std::size_t row = take_digits(rest, 7, '0', '9', 10);
  const char* address_end = rest.data();
  if (take(rest, "\" s=\"") && !std::ranges::binary_search(plain_styles, take_digits(rest, 6, '0', '9', 10)))
    return std::nullopt;
  take(rest, "\" t=\"n");
  if (!take(rest, "\"><v>")) return std::nullopt;
  const LeadingNumber number = parse_long_decimal(rest, '.');
  if (number.end == nullptr) return std::nullopt;
  rest.remove_prefix(number.end - rest.data());
  if (!take(rest, "</v></c>") || takes_exponent(number.value)) return std::nullopt;
  return NumberCell{
      text.substr(0, text.size() - rest.size()), {address, address_end}, column, row, number.value};
}

}  // namespace

std::vector<unsigned char> fold_number_runs(std::span<const unsigned char> xml,
                                            std::span<const std::size_t> plain_styles) {
  std::string_view rest(reinterpret_cast<const char*>(xml.data()), xml.size());
  std::string folded;
  std::array<char, kLongestNumber> digits{};
  while (!rest.empty()) {
    const auto first = number_cell(rest, plain_styles);
    if (!first) {
      const std::string_view other = rest.substr(0, rest.find(kOpening, 1));
      folded += other;
      rest.remove_prefix(other.size());
      continue;
    }
    NumberCell last = *first;
    for (;;) {
      rest.remove_prefix(last.xml.size());
      const auto next = number_cell(rest, plain_styles);
      if (!next || next->row != last.row || next->column != last.column + 1) break;
      if (last.column == first->column) {
        folded.append(kOpening).append(last.address).append("\" t=\"str\"><v>\uffff");
      } else {
        folded += '\t';
      }
      folded.append(digits.data(), write_number(digits.data(), last.value) - digits.data());
      last = *next;
    }
    folded.append(last.column == first->column ? "" : "</v></c>").append(last.xml);
  }
  return {folded.begin(), folded.end()};
}

}  // namespace foldrank
