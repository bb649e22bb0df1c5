#include "sets/gene_sets.hpp"

#include <algorithm>

#include "numeric/tabulate.hpp"

namespace foldrank {

std::vector<double> of_background(const GeneSets& sets, std::span<const double> by_feature) {
  return tabulate(sets.features.size(), [&](std::size_t gene) { return by_feature[sets.features[gene]]; });
}

std::vector<std::uint32_t> fold_overlaps(const GeneSets& sets, std::span<const std::uint32_t> ranked,
                                         std::span<const double> statistic) {
  std::vector<std::vector<std::uint32_t>> leaders_with(sets.features.size());
  std::vector<std::uint32_t> leader_of;
  std::vector<std::size_t> shared(ranked.size());
  for (std::uint32_t place = 0; place < ranked.size(); ++place) {
    const auto genes = sets[ranked[place]];
    std::uint32_t chosen = place;
    for (const std::uint32_t gene : genes) {
      for (const std::uint32_t leader : leaders_with[gene]) {
        const bool overlaps = 2 * ++shared[leader] >= std::min(genes.size(), sets[ranked[leader]].size());
        if (overlaps && (statistic[ranked[leader]] < 0) == (statistic[ranked[place]] < 0))
          chosen = std::min(chosen, leader);
      }
    }
    for (const std::uint32_t gene : genes) {
      for (const std::uint32_t leader : leaders_with[gene]) shared[leader] = 0;
      if (chosen == place) leaders_with[gene].push_back(place);
    }
    leader_of.push_back(chosen);
  }
  return leader_of;
}

}  // namespace foldrank
