#include <algorithm>
#include <array>
#include <utility>

#include "read/byte_reader.hpp"
#include "read/cdf_formats.hpp"
#include "read/section_lines.hpp"

namespace foldrank {
namespace {

constexpr std::uint32_t kExpressionUnit = 3;
/// Every nameless block copies its unit's name, so a long one would multiply.
constexpr std::size_t kLongestUnitName = 255;

/// The first fields of a line, split at single tabs since some are blank. Those that matter come early.
class Fields {
 public:
  explicit Fields(std::string_view line) {
    std::size_t begin = 0;
    for (std::size_t i = 0; i < line.size() && count_ + 1 < fields_.size(); ++i) {
      if (line[i] != '\t') continue;
      fields_[count_++] = line.substr(begin, i - begin);
      begin = i + 1;
    }
    fields_[count_++] = line.substr(begin);
  }

  std::size_t size() const { return count_; }
  std::string_view operator[](std::size_t index) const { return fields_[index]; }
  /// size() when there is no such field.
  std::size_t find(std::string_view field) const {
    return static_cast<std::size_t>(std::find(fields_.begin(), fields_.begin() + count_, field) -
                                    fields_.begin());
  }

 private:
  std::array<std::string_view, 16> fields_;
  std::size_t count_ = 0;
};

struct CellColumns {
  std::size_t atom, x, y, probe_base, target_base;
  std::size_t last() const { return std::max({atom, x, y, probe_base, target_base}); }
};

CellColumns read_cell_columns(const SectionLines& lines) {
  const Fields names(lines.value());
  const CellColumns columns{names.find("ATOM"), names.find("X"), names.find("Y"), names.find("PBASE"),
                            names.find("TBASE")};
  if (columns.last() == names.size()) lines.fail("The cell header lacks one of X, Y, PBASE, TBASE and ATOM.");
  return columns;
}

ListedCell read_cell(const SectionLines& lines, const CellColumns& columns) {
  const Fields fields(lines.value());
  // Where the text stops, only a further field shows that the last one needed is whole.
  if (fields.size() <= columns.last() + (lines.is_unfinished() ? 1 : 0))
    lines.fail("This cell has too few fields.");
  const auto base = [&](std::size_t column) { return fields[column].empty() ? ' ' : fields[column].front(); };
  return {.atom = lines.whole_number(fields[columns.atom]),
          .x = lines.whole_number(fields[columns.x]),
          .y = lines.whole_number(fields[columns.y]),
          .probe_base = base(columns.probe_base),
          .target_base = base(columns.target_base)};
}

class TextCdfReader {
 public:
  explicit TextCdfReader(std::string_view bytes) : lines_(bytes) {}

  ChipLayout read() {
    lines_.next();
    while (!lines_.at_end()) read_section();
    if (size_.cells() == 0 || units_owed_ > 0 || blocks_owed_ > 0) throw_cut_off();
    return {std::string(name_), size_, std::move(sets_)};
  }

 private:
  void read_section() {
    const std::string_view heading = lines_.line();
    if (heading == "[Chip]" && size_.cells() == 0) return read_chip();
    if (heading.starts_with("[Unit")) {
      if (heading.find("_Block") == std::string_view::npos) return read_unit();
      --blocks_owed_;
      if (is_expression_) return read_block();
    }
    while (lines_.next_in_section()) {
    }
  }

  void read_chip() {
    while (lines_.next_in_section()) {
      if (lines_.key() == "Name") name_ = lines_.value();
      if (lines_.key() == "Cols") size_.columns = lines_.whole_number(lines_.value());
      if (lines_.key() == "Rows") size_.rows = lines_.whole_number(lines_.value());
      if (lines_.key() == "NumberOfUnits") units_owed_ = lines_.whole_number(lines_.value());
    }
    if (lines_.at_end()) throw_cut_off();
    require_real_size(size_);
  }

  void read_unit() {
    --units_owed_;
    blocks_owed_ = 1;
    while (lines_.next_in_section()) {
      if (lines_.key() == "Name") unit_name_ = lines_.value();
      if (unit_name_.size() > kLongestUnitName) lines_.fail("This unit's name is too long.");
      if (lines_.key() == "UnitType") is_expression_ = lines_.whole_number(lines_.value()) == kExpressionUnit;
      if (lines_.key() == "NumberBlocks") blocks_owed_ = lines_.whole_number(lines_.value());
    }
  }

  void read_block() {
    std::string_view name = unit_name_;
    std::size_t promised = 1;
    while (lines_.next_in_section() && lines_.key() != "CellHeader") {
      if (lines_.key() == "Name") name = lines_.value();
      if (lines_.key() == "NumCells") promised = lines_.whole_number(lines_.value());
    }
    const CellColumns columns = read_cell_columns(lines_);
    cells_.clear();
    while (lines_.next_in_section()) cells_.push_back(read_cell(lines_, columns));
    if (cells_.size() < promised)
      lines_.fail("The probe set before this line has fewer cells than it claims.");
    sets_.push_back(make_probe_set(name, cells_, size_));
  }

  SectionLines lines_;
  std::string_view name_;
  ChipSize size_;
  std::int64_t units_owed_ = 0;
  std::int64_t blocks_owed_ = 0;
  std::string_view unit_name_;
  bool is_expression_ = false;
  std::vector<ListedCell> cells_;
  std::vector<ProbeSet> sets_;
};

}  // namespace

ChipLayout parse_text_cdf(std::string_view bytes) { return TextCdfReader(bytes).read(); }

}  // namespace foldrank
