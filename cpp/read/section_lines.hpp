#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace foldrank {

/// Walks through text made of `[Section]` headings and `key=value` lines, as text CEL and CDF files are.
class SectionLines {
 public:
  explicit SectionLines(std::string_view text);

  /// Moves to the next line that is not blank. False at the end of the text.
  bool next();
  /// Moves to the next line of this section. False at the next heading, which becomes the current line.
  bool next_in_section() { return next() && !is_heading(); }
  bool at_end() const { return line_.empty(); }

  /// The current line, without the white space around it.
  std::string_view line() const { return line_; }
  bool is_heading() const { return line_.starts_with('['); }
  std::string_view key() const { return line_.substr(0, line_.find('=')); }
  std::string_view value() const { return line_.substr(line_.find('=') + 1); }
  /// True when the text stops in the middle of the current line.
  bool is_unfinished() const { return unfinished_; }

  /// Reads a field of the current line, or fails.
  std::uint32_t whole_number(std::string_view field) const;
  double number(std::string_view field) const;

  /// Throws a problem placed at the current line.
  [[noreturn]] void fail(std::string cause) const;

 private:
  std::string_view rest_;
  std::string_view line_;
  std::size_t line_number_ = 0;
  bool unfinished_ = false;
};

/// True when the first line of `bytes` begins with this heading.
bool opens_with(std::string_view bytes, std::string_view heading);

}  // namespace foldrank
