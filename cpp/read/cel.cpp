#include "read/cel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "read/byte_reader.hpp"
#include "read/cel_formats.hpp"

namespace foldrank {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSignatureBytes = 8;

struct CelFormat {
  CelHeader (*parse_header)(std::string_view);
  Cel (*parse)(std::string_view);
};

CelFormat format_of(std::string_view bytes) {
  if (bytes.size() < kSignatureBytes) throw_cut_off();
  if (opens_with(bytes, "[CEL]")) return {parse_text_cel_header, parse_text_cel};
  if (bytes.starts_with("\x40\0\0\0\4\0\0\0"sv)) return {parse_binary_cel_header, parse_binary_cel};
  if (bytes.starts_with("\x3B\1")) return {parse_calvin_cel_header, parse_calvin_cel};
  throw ProblemError({.cause = "This is not a CEL file of version 3, version 4 or Calvin format.",
                      .remedy = "Copy or download it again, or leave it out."});
}

/// The scanner's line names the chip's library file, as in "HG-Focus.1sq".
std::string chip_type_in(std::string_view scanner_line) {
  const std::size_t end = scanner_line.rfind(".1sq");
  if (end == std::string_view::npos) return {};
  const std::string_view before = scanner_line.substr(0, end);
  return std::string(before.substr(before.find_last_of(" \x14") + 1));
}

}  // namespace

CelHeader read_header_lines(SectionLines& lines) {
  CelHeader header;
  while (lines.next_in_section()) {
    if (lines.key() == "Cols") header.size.columns = lines.whole_number(lines.value());
    if (lines.key() == "Rows") header.size.rows = lines.whole_number(lines.value());
    if (lines.key() == "DatHeader") header.chip_type = chip_type_in(lines.value());
  }
  return header;
}

void require_cell_count(ChipSize size, std::size_t count) {
  if (count == size.cells()) return;
  throw ProblemError({.cause = "The header gives a chip of " + std::to_string(size.cells()) +
                               " cells, but the file counts " + std::to_string(count) + ".",
                      .remedy = "Copy or download it again."});
}

Cel::Cel(ChipSize size, std::vector<double> intensities) : size_(size), intensities_(std::move(intensities)) {
  require_cell_count(size, intensities_.size());
  const auto bad =
      std::ranges::find_if(intensities_, [](double value) { return value < 0 || !std::isfinite(value); });
  if (bad == intensities_.end()) return;
  const auto index = static_cast<std::size_t>(bad - intensities_.begin());
  throw ProblemError({.cause = "The cell at x = " + std::to_string(index % size.columns) +
                               ", y = " + std::to_string(index / size.columns) + " has no valid intensity.",
                      .remedy = "Copy or download the file again."});
}

CelHeader parse_cel_header(std::string_view head) { return format_of(head).parse_header(head); }

Cel parse_cel(std::string_view bytes) { return format_of(bytes).parse(bytes); }

}  // namespace foldrank
