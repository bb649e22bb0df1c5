#include "prepare/groups.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "numeric/distributions.hpp"
#include "numeric/summary.hpp"

namespace foldrank {

GroupDifference compare_groups(std::span<const double> values, std::span<const int> groups) {
  std::map<int, std::vector<double>> members;
  std::vector<double> all;
  for (std::size_t j = 0; j < std::min(groups.size(), values.size()); ++j) {
    if (groups[j] < 0) continue;
    members[groups[j]].push_back(values[j]);
    all.push_back(values[j]);
  }
  if (members.size() < 2 || all.size() == members.size()) return {};
  const double centre = mean(all);
  std::vector<double> means;
  double between = 0;
  double within = 0;
  for (const auto& [code, group] : members) {
    means.push_back(mean(group));
    between += static_cast<double>(group.size()) * (means.back() - centre) * (means.back() - centre);
    for (const double value : group) within += (value - means.back()) * (value - means.back());
  }
  const auto df_between = static_cast<double>(members.size() - 1);
  const auto df_within = static_cast<double>(all.size() - members.size());
  const auto [lowest, highest] = std::ranges::minmax(means);
  return {.range = highest - lowest,
          .variance_within = within / df_within,
          .p = f_upper_tail(between / df_between / (within / df_within), df_between, df_within)};
}

}  // namespace foldrank
