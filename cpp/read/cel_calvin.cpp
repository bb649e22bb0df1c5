#include <utility>

#include "read/byte_reader.hpp"
#include "read/cel_formats.hpp"

namespace foldrank {
namespace {

constexpr std::uint64_t kFirstGroupOffset = 6;
constexpr std::uint64_t kHeaderOffset = 10;
constexpr std::uint8_t kFloatColumn = 6;
constexpr std::uint32_t kMostDataSets = 16;  // A CEL file has five.

/// The names that matter here are ASCII, stored as UTF-16 and padded with NULs.
std::string narrow(std::string_view utf16) {
  std::string text;
  BigEndianReader reader(utf16);
  while (text.size() < utf16.size() / 2) {
    const auto unit = reader.read<std::uint16_t>();
    if (unit == 0) break;
    text += unit < 128 ? static_cast<char>(unit) : '?';
  }
  return text;
}

/// Calls visit(name, value) for each entry of a list of parameters.
template <class Visit>
void for_each_parameter(BigEndianReader& reader, Visit visit) {
  for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
    const std::string name = narrow(reader.counted(2));
    visit(name, reader.counted());
    reader.counted(2);  // MIME type.
  }
}

struct DataSet {
  std::string name;
  bool is_float_list = false;
  std::uint32_t row_count = 0;
  std::string_view rows;
  std::uint32_t next_offset = 0;
};

DataSet read_data_set(BigEndianReader& reader) {
  DataSet set;
  const auto rows_offset = reader.read<std::uint32_t>();
  set.next_offset = reader.read<std::uint32_t>();
  set.name = narrow(reader.counted(2));
  for_each_parameter(reader, [](const std::string&, std::string_view) {});
  std::uint32_t row_bytes = 0;
  for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
    reader.counted(2);  // Column name.
    const auto type = reader.read<std::uint8_t>();
    row_bytes += reader.read<std::uint32_t>();
    set.is_float_list = type == kFloatColumn && row_bytes == sizeof(float);
  }
  set.row_count = reader.read<std::uint32_t>();
  if (set.row_count > 0) {
    reader.seek(rows_offset);
    set.rows = reader.take(std::uint64_t{row_bytes} * set.row_count);
  }
  return set;
}

/// Walks every data set of the first group, since a cut may fall in any of them.
DataSet find_intensities(std::string_view bytes) {
  BigEndianReader reader(bytes);
  reader.seek(kFirstGroupOffset);
  reader.seek(reader.read<std::uint32_t>());
  reader.skip(4);  // The next group's offset.
  auto offset = reader.read<std::uint32_t>();
  DataSet found;
  for (auto left = std::min(reader.read<std::uint32_t>(), kMostDataSets); left > 0; --left) {
    reader.seek(offset);
    DataSet set = read_data_set(reader);
    offset = set.next_offset;
    if (set.name == "Intensity") found = std::move(set);
  }
  if (!found.is_float_list) throw ProblemError({.cause = "This Calvin file holds no list of intensities."});
  return found;
}

}  // namespace

CelHeader parse_calvin_cel_header(std::string_view head) {
  BigEndianReader reader(head);
  reader.seek(kHeaderOffset);
  CelHeader header;
  // The file's own header comes first, then those of the files it was made from, which may name the chip
  // instead.
  for (std::uint64_t headers = 1; headers > 0 && header.chip_type.empty(); --headers) {
    reader.counted();   // Kind of file.
    reader.counted();   // Identifier.
    reader.counted(2);  // Date.
    reader.counted(2);  // Locale.
    for_each_parameter(reader, [&](const std::string& name, std::string_view value) {
      if (name == "affymetrix-cel-cols") header.size.columns = BigEndianReader(value).read<std::uint32_t>();
      if (name == "affymetrix-cel-rows") header.size.rows = BigEndianReader(value).read<std::uint32_t>();
      if (name == "affymetrix-array-type") header.chip_type = narrow(value);
    });
    headers += reader.read<std::uint32_t>();
  }
  require_real_size(header.size);
  return header;
}

Cel parse_calvin_cel(std::string_view bytes) {
  const ChipSize size = parse_calvin_cel_header(bytes).size;
  const DataSet set = find_intensities(bytes);
  BigEndianReader rows(set.rows);
  std::vector<double> intensities(set.row_count);
  for (double& intensity : intensities) intensity = rows.read<float>();
  return {size, std::move(intensities)};
}

}  // namespace foldrank
