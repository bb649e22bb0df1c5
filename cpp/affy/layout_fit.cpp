#include "affy/layout_fit.hpp"

#include <vector>

#include "affy/intensities.hpp"
#include "numeric/summary.hpp"

namespace foldrank {

double layout_fit(const ChipLayout& layout, const Cel& cel) {
  const auto intensities = intensities_on(layout, cel);
  std::vector<double> logs;
  double within = 0;
  for (const ProbeSet& set : layout.probe_sets()) {
    for (const std::uint32_t cell : set.perfect) logs.push_back(log2_intensity(intensities[cell]));
    const std::size_t size = set.perfect.size();
    if (size > 1) within += variance(std::span(logs).last(size)) * static_cast<double>(size - 1);
  }
  return 1 - within / static_cast<double>(layout.probes() - layout.probe_sets().size()) / variance(logs);
}

}  // namespace foldrank
