#include "stability/variants.hpp"

#include <algorithm>
#include <map>

namespace foldrank {
namespace {

bool are_subjects_within_pairs(const Design& design) {
  return design.pair && std::ranges::all_of(columns_by_level(*design.subject), [&](const auto& columns) {
           return std::ranges::all_of(columns, [&](std::size_t column) {
             return design.pair->codes[column] == design.pair->codes[columns.front()];
           });
         });
}

}  // namespace

std::vector<ColumnList> sampling_units(const Design& design) {
  std::vector<ColumnList> units;
  std::map<std::int32_t, std::size_t> unit_of_pair;
  const std::optional<Factor>& units_from =
      design.subject && !are_subjects_within_pairs(design) ? design.subject : design.pair;
  for (std::uint32_t column = 0; column < design.group.codes.size(); ++column) {
    if (design.group.codes[column] < 0) continue;
    const std::int32_t pair = units_from ? units_from->codes[column] : -1;
    const std::size_t unit =
        pair < 0 ? units.size() : unit_of_pair.try_emplace(pair, units.size()).first->second;
    if (unit == units.size()) units.emplace_back();
    units[unit].push_back(column);
  }
  return units;
}

Design without_columns(Design design, std::span<const std::uint32_t> columns) {
  for (const std::uint32_t column : columns) design.group.codes.at(column) = -1;
  return design;
}

}  // namespace foldrank
