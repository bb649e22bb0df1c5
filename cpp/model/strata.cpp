#include "model/strata.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace foldrank {

std::vector<Stratum> matched_strata(const Design& design, TwoGroups groups) {
  const auto is_in = [&](std::size_t level) {
    return [&design, level](std::size_t column) { return std::cmp_equal(design.group.codes[column], level); };
  };
  const auto is_compared = [&](std::size_t column) {
    return is_in(groups.a)(column) || is_in(groups.b)(column);
  };
  auto subjects = design.subject ? columns_by_level(*design.subject) : std::vector<Stratum::Unit>();
  for (Stratum::Unit& columns : subjects)
    std::erase_if(columns, [&](std::size_t j) { return !is_compared(j); });

  std::vector<Stratum> strata;
  std::map<std::set<std::vector<std::int32_t>>, std::size_t> stratum_of;
  for (std::size_t column = 0; column < design.group.codes.size(); ++column) {
    if (!is_compared(column) || (design.pair && design.pair->codes[column] < 0)) continue;
    const std::int32_t subject = design.subject ? design.subject->codes[column] : -1;
    const bool is_pair = subject >= 0 && std::ranges::any_of(subjects[subject], is_in(groups.a)) &&
                         std::ranges::any_of(subjects[subject], is_in(groups.b));
    Stratum::Unit unit = subject >= 0 && !is_pair ? subjects[subject] : Stratum::Unit{column};
    if (unit[0] != column) continue;

    std::set<std::vector<std::int32_t>> conditions;
    for (const std::size_t member : unit) {
      std::vector<std::int32_t> codes{is_pair ? subject : -1, design.pair ? design.pair->codes[member] : -1};
      for (const Factor& batch : design.batches) codes.push_back(batch.codes[member]);
      conditions.insert(std::move(codes));
    }
    const auto [entry, is_new] = stratum_of.try_emplace(std::move(conditions), strata.size());
    if (is_new) strata.emplace_back();
    Stratum& stratum = strata[entry->second];
    (is_in(groups.a)(column) ? stratum.a : stratum.b).push_back(std::move(unit));
  }
  std::erase_if(strata, [](const Stratum& stratum) { return stratum.a.empty() || stratum.b.empty(); });
  return strata;
}

}  // namespace foldrank
