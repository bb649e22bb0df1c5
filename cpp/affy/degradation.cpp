#include "affy/degradation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "affy/intensities.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

std::size_t commonest_size(std::span<const ProbeSet> sets) {
  std::map<std::size_t, std::size_t> counts;
  for (const ProbeSet& set : sets) ++counts[set.perfect.size()];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

double slope_by_position(std::span<const double> values) {
  const double middle = static_cast<double>(values.size() - 1) / 2;
  double products = 0;
  double squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double offset = static_cast<double>(i) - middle;
    products += offset * values[i];
    squares += offset * offset;
  }
  return products / squares;
}

}  // namespace

Degradation measure_degradation(const ChipLayout& layout, const Cel& cel) {
  const auto intensities = intensities_on(layout, cel);
  std::vector<std::vector<double>> by_position(commonest_size(layout.probe_sets()));
  for (const ProbeSet& set : layout.probe_sets()) {
    if (set.perfect.size() != by_position.size()) continue;
    for (std::size_t i = 0; i < by_position.size(); ++i) {
      by_position[i].push_back(log2_intensity(intensities[set.perfect[i]]));
    }
  }

  const double first = mean(by_position.front());
  std::vector<double> profile;
  std::vector<double> standardised;
  for (const std::vector<double>& values : by_position) {
    profile.push_back(mean(values) - first);
    standardised.push_back(profile.back() / std::sqrt(variance(values) / static_cast<double>(values.size())));
  }
  return {std::move(profile), slope_by_position(standardised)};
}

}  // namespace foldrank
