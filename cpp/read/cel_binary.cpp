#include <utility>

#include "read/byte_reader.hpp"
#include "read/cel_formats.hpp"

namespace foldrank {
namespace {

constexpr std::uint64_t kCellCountOffset = 16;
constexpr std::uint64_t kCellBytes = 10;  // Mean, standard deviation and pixel count.
constexpr std::uint64_t kPositionBytes = 4;

/// Writers disagree on the order of the binary row and column fields, so the size comes from the header's
/// text.
CelHeader read_header(LittleEndianReader& reader) {
  reader.seek(kCellCountOffset);
  const auto cells = reader.read<std::uint32_t>();
  SectionLines lines(reader.counted());
  CelHeader header = read_header_lines(lines);
  require_real_size(header.size);
  require_cell_count(header.size, cells);
  return header;
}

}  // namespace

CelHeader parse_binary_cel_header(std::string_view head) {
  LittleEndianReader reader(head);
  return read_header(reader);
}

Cel parse_binary_cel(std::string_view bytes) {
  LittleEndianReader reader(bytes);
  const ChipSize size = read_header(reader).size;
  reader.counted();  // Algorithm.
  reader.counted();  // Its parameters.
  reader.skip(4);    // Cell margin.
  const std::uint64_t outliers = reader.read<std::uint32_t>();
  const std::uint64_t masks = reader.read<std::uint32_t>();
  reader.skip(4);  // Subgrid count.
  LittleEndianReader cells(reader.take(kCellBytes * size.cells()));
  reader.skip(kPositionBytes * (masks + outliers));

  std::vector<double> intensities(size.cells());
  for (double& intensity : intensities) {
    intensity = cells.read<float>();
    cells.skip(kCellBytes - sizeof(float));
  }
  return {size, std::move(intensities)};
}

}  // namespace foldrank
