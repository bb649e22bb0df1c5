#include <utility>

#include "read/byte_reader.hpp"
#include "read/cdf_formats.hpp"

namespace foldrank {
namespace {

constexpr std::uint16_t kExpressionUnit = 1;
constexpr std::uint64_t kNameBytes = 64;
constexpr std::uint64_t kOffsetBytes = 4;
constexpr std::uint64_t kBlockBytes = 82;
constexpr std::uint64_t kCellBytes = 14;

ListedCell read_cell(LittleEndianReader& reader) {
  ListedCell cell{};
  cell.atom = reader.read<std::uint32_t>();
  cell.x = reader.read<std::uint16_t>();
  cell.y = reader.read<std::uint16_t>();
  reader.skip(4);  // Position in the transcript.
  cell.probe_base = reader.read<char>();
  cell.target_base = reader.read<char>();
  return cell;
}

/// `budget` is charged for every byte, so that units pointing at the same block cannot multiply it.
ProbeSet read_block(LittleEndianReader& reader, LittleEndianReader& budget, ChipSize size) {
  reader.skip(4);  // Atom count.
  const auto count = reader.read<std::uint32_t>();
  reader.skip(10);  // Cells per atom, direction, first atom and a spare field.
  const std::string_view name = reader.take(kNameBytes);
  budget.skip(kBlockBytes + kCellBytes * count);
  std::vector<ListedCell> cells(count);
  for (ListedCell& cell : cells) cell = read_cell(reader);
  return make_probe_set(name.substr(0, name.find('\0')), cells, size);
}

}  // namespace

ChipLayout parse_binary_cdf(std::string_view bytes) {
  LittleEndianReader reader(bytes);
  reader.skip(4);  // Magic number.
  if (const auto version = reader.read<std::uint32_t>(); version != 1) {
    throw ProblemError({.cause = "This binary CDF is of version " + std::to_string(version) + ".",
                        .remedy = "Use a text CDF, or a binary one of version 1."});
  }
  const ChipSize size{.columns = reader.read<std::uint16_t>(), .rows = reader.read<std::uint16_t>()};
  require_real_size(size);
  const auto units = reader.read<std::uint32_t>();
  const auto control_units = reader.read<std::uint32_t>();
  reader.counted();  // Reference sequence.
  reader.skip(kNameBytes * units + kOffsetBytes * control_units);
  LittleEndianReader offsets(reader.take(kOffsetBytes * units));

  LittleEndianReader budget(bytes);
  std::vector<ProbeSet> sets;
  for (std::uint32_t unit = 0; unit < units; ++unit) {
    reader.seek(offsets.read<std::uint32_t>());
    if (reader.read<std::uint16_t>() != kExpressionUnit) continue;
    reader.skip(5);  // Direction and atom count.
    const auto blocks = reader.read<std::uint32_t>();
    reader.skip(9);  // Cell count, unit number and cells per atom.
    for (std::uint32_t block = 0; block < blocks; ++block) sets.push_back(read_block(reader, budget, size));
  }
  return {"", size, std::move(sets)};
}

}  // namespace foldrank
