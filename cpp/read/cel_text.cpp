#include <utility>

#include "base/missing.hpp"
#include "read/byte_reader.hpp"
#include "read/cel_formats.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kShortestCellLine = std::string_view("0 0 0\n").size();

void seek_section(SectionLines& lines, std::string_view heading) {
  while (lines.line() != heading) {
    if (!lines.next()) throw_cut_off();
  }
}

CelHeader read_header(SectionLines& lines) {
  seek_section(lines, "[HEADER]");
  CelHeader header = read_header_lines(lines);
  if (lines.at_end()) throw_cut_off();
  require_real_size(header.size);
  return header;
}

/// Fields are parted by tabs and padded with spaces.
std::string_view take_word(std::string_view& rest) {
  std::size_t begin = 0;
  while (begin < rest.size() && rest[begin] <= ' ') ++begin;
  std::size_t end = begin;
  while (end < rest.size() && rest[end] > ' ') ++end;
  const std::string_view word = rest.substr(begin, end - begin);
  rest.remove_prefix(end);
  return word;
}

/// Reads a section's count and column names, then calls visit() on each line that it lists.
template <class Visit>
void for_each_listed(SectionLines& lines, Visit visit) {
  std::size_t promised = 0;
  std::size_t found = 0;
  while (lines.next_in_section()) {
    if (lines.line().starts_with("NumberCells=")) {
      promised = lines.whole_number(lines.value());
    } else if (!lines.line().starts_with("CellHeader=")) {
      visit();
      ++found;
    }
  }
  if (found < promised) throw_cut_off();
}

}  // namespace

CelHeader parse_text_cel_header(std::string_view head) {
  SectionLines lines(head);
  return read_header(lines);
}

Cel parse_text_cel(std::string_view bytes) {
  SectionLines lines(bytes);
  const ChipSize size = read_header(lines).size;
  if (size.cells() > bytes.size() / kShortestCellLine) throw_cut_off();
  std::vector<double> intensities(size.cells(), kMissing);

  seek_section(lines, "[INTENSITY]");
  for_each_listed(lines, [&] {
    std::string_view rest = lines.line();
    const std::uint32_t x = lines.whole_number(take_word(rest));
    const std::uint32_t y = lines.whole_number(take_word(rest));
    if (!size.contains(x, y)) lines.fail("This cell lies outside the chip.");
    intensities[size.index(x, y)] = lines.number(take_word(rest));
    if (rest.empty() && lines.is_unfinished()) throw_cut_off();
  });
  // Masks and outliers are not used, but a short list shows that the file was cut.
  while (!lines.at_end()) for_each_listed(lines, [] {});
  return {size, std::move(intensities)};
}

}  // namespace foldrank
