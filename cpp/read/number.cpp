#include "read/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace foldrank {
namespace {

constexpr std::string_view kMinusSign = "\u2212";
constexpr std::size_t kGroupDigits = 3;

std::optional<double> parse_ungrouped(std::string_view text, char mark) {
  const LeadingNumber number = parse_long_decimal(text, mark);
  if (number.end == nullptr || number.end != text.data() + text.size()) return std::nullopt;
  return number.value;
}

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

std::string_view separator_at(std::string_view text, char mark) {
  for (const std::string_view separator :
       {mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"}) {
    if (text.starts_with(separator)) return separator;
  }
  return {};
}

/// The text with an ASCII sign, and without the separators of well-formed thousands.
std::string ungroup(std::string_view text, char mark) {
  std::string plain;
  if (text.starts_with('-') || text.starts_with(kMinusSign)) {
    plain = "-";
    text.remove_prefix(text.starts_with('-') ? 1 : kMinusSign.size());
  } else if (text.starts_with('+')) {
    plain = "+";
    text.remove_prefix(1);
  }
  const std::size_t first_group = leading_digits(text);
  if (first_group > 0 && first_group <= kGroupDigits && text.front() != '0') {
    plain += text.substr(0, first_group);
    text.remove_prefix(first_group);
    const std::string_view separator = separator_at(text, mark);
    while (!separator.empty() && text.starts_with(separator) &&
           leading_digits(text.substr(separator.size())) == kGroupDigits) {
      plain += text.substr(separator.size(), kGroupDigits);
      text.remove_prefix(separator.size() + kGroupDigits);
    }
  }
  return plain += text;
}

char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

LeadingNumber parse_long_decimal(std::string_view text, char mark) {
  double value = 0;
  const fast_float::parse_options options{
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus, mark};
  const auto result = fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value, options);
  // A number too small for a double is reported as out of range, with the right value: zero.
  if (result.ec == std::errc::invalid_argument || !std::isfinite(value)) return {};
  return {result.ptr, value};
}

std::optional<double> parse_number(std::string_view text, char mark) {
  if (std::ranges::none_of(text, [](char byte) { return byte >= '0' && byte <= '9'; })) return std::nullopt;
  if (const auto value = parse_ungrouped(text, mark)) return value;
  return parse_ungrouped(ungroup(text, mark), mark);
}

bool spells_missing(std::string_view text) {
  static constexpr auto kSpellings = std::to_array<std::string_view>(
      {"",         "na",        "nan",     "n/a",      "n.a.",    "<na>",    "null",        "none",
       "nd",       "n.d.",      "-",       "--",       "---",     "\u2013",  "\u2014",      ".",
       "?",        "\\n",       "missing", "filtered", "-nan",    "inf",     "-inf",        "+inf",
       "infinity", "-infinity", "#n/a",    "#na",      "#div/0!", "#value!", "#num!",       "#ref!",
       "#name?",   "#null!",    "#nv",     "#wert!",   "#zahl!",  "#n/d",    "undetermined"});
  return std::ranges::any_of(kSpellings, [&](std::string_view spelling) {
    return std::ranges::equal(text, spelling, {}, lower_case);
  });
}

CellKind kind_of_cell(std::string_view text) {
  if (text.empty()) return CellKind::empty;
  if (parse_number(text, '.')) return CellKind::number;
  if (parse_number(text, ',')) return CellKind::decimal_comma;
  return spells_missing(text) ? CellKind::missing : CellKind::text;
}

}  // namespace foldrank
