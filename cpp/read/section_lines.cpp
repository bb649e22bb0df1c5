#include "read/section_lines.hpp"

#include <fast_float/fast_float.h>

#include <memory>
#include <utility>

#include "read/byte_reader.hpp"

namespace foldrank {
namespace {

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

bool is_blank(char character) { return character == ' ' || character == '\t' || character == '\r'; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

template <class Number>
Number parse(const SectionLines& lines, std::string_view field) {
  field = trimmed(field);
  Number number{};
  const char* const end = std::to_address(field.end());
  const auto result = fast_float::from_chars(std::to_address(field.begin()), end, number);
  if (result.ec != std::errc{} || result.ptr != end) lines.fail("A number is missing or cannot be read.");
  return number;
}

}  // namespace

SectionLines::SectionLines(std::string_view text) : rest_(without_byte_order_mark(text)) {}

bool SectionLines::next() {
  line_ = {};
  while (line_.empty() && !rest_.empty()) {
    const std::size_t end = rest_.find('\n');
    unfinished_ = end == std::string_view::npos;
    line_ = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(unfinished_ ? rest_.size() : end + 1);
    ++line_number_;
  }
  return !at_end();
}

std::uint32_t SectionLines::whole_number(std::string_view field) const {
  return parse<std::uint32_t>(*this, field);
}

double SectionLines::number(std::string_view field) const { return parse<double>(*this, field); }

void SectionLines::fail(std::string cause) const {
  if (unfinished_ || at_end()) throw_cut_off();
  throw ProblemError(
      {.cause = std::move(cause), .remedy = "Copy or download the file again.", .line = line_number_});
}

bool opens_with(std::string_view bytes, std::string_view heading) {
  return without_byte_order_mark(bytes).starts_with(heading);
}

}  // namespace foldrank
