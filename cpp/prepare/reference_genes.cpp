#include "prepare/reference_genes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "numeric/summary.hpp"
#include "prepare/background.hpp"
#include "prepare/groups.hpp"
#include "prepare/slices.hpp"

namespace foldrank {
namespace {

using Genes = std::vector<std::size_t>;
using Logs = std::vector<std::vector<double>>;

constexpr std::size_t kFewest = 3;
constexpr double kLeastDifference = 0.3;
constexpr double kSignificant = 0.01;
/// A gene must pass the limit of detection in this share of the lanes.
constexpr double kDetected = 0.9;

std::vector<double> ratios(std::vector<double> a, std::span<const double> b) {
  std::ranges::transform(a, b, a.begin(), std::minus{});
  return a;
}

std::vector<double> mean_of(const Logs& logs, std::span<const std::size_t> genes) {
  std::vector<double> level(logs[0].size());
  for (const std::size_t gene : genes) std::ranges::transform(level, logs[gene], level.begin(), std::plus{});
  for (double& value : level) value /= static_cast<double>(genes.size());
  return level;
}

/// Each sample's median distance from the genes' own means, which one wayward gene does not move.
std::vector<double> median_of(const Logs& logs, const Genes& genes) {
  std::vector<std::vector<double>> distances(logs[0].size());
  for (const std::size_t gene : genes) {
    const double centre = mean(logs[gene]);
    for (std::size_t j = 0; j < distances.size(); ++j) distances[j].push_back(logs[gene][j] - centre);
  }
  std::vector<double> level;
  level.reserve(distances.size());
  for (std::vector<double>& sample : distances) level.push_back(median_in_place(sample));
  return level;
}

/// The mean, over the other genes, of the standard deviation of the log ratio.
double stability(const Logs& logs, std::size_t gene, const Genes& genes) {
  double total = 0;
  for (const std::size_t other : genes) total += std::sqrt(variance(ratios(logs[gene], logs[other])));
  return total / static_cast<double>(genes.size() - 1);
}

void drop_differing(const Logs& logs, std::span<const int> groups, Genes& genes,
                    std::vector<ReferenceGene>& all) {
  const std::size_t majority = genes.size() / 2 + 1;
  while (genes.size() > 1) {
    for (const std::size_t gene : genes) {
      Genes others = genes;
      std::erase(others, gene);
      const GroupDifference found = compare_groups(ratios(logs[gene], median_of(logs, others)), groups);
      all[gene].difference = found.range;
      all[gene].differs = found.range > kLeastDifference && found.p < kSignificant;
    }
    const auto worst = std::ranges::max_element(
        genes, {}, [&](std::size_t gene) { return all[gene].differs ? all[gene].difference : 0; });
    if (!all[*worst].differs || genes.size() == majority) return;
    all[*worst].verdict = ReferenceVerdict::differs;
    genes.erase(worst);
  }
}

void drop_unstable(const Logs& logs, Genes genes, std::vector<ReferenceGene>& all) {
  Genes dropped;
  std::size_t best_dropped = 0;
  double least_change = kMissing;
  while (genes.size() > kFewest) {
    const std::vector<double> before = mean_of(logs, genes);
    const auto worst =
        std::ranges::max_element(genes, {}, [&](std::size_t gene) { return stability(logs, gene, genes); });
    dropped.push_back(*worst);
    genes.erase(worst);
    // geNorm's pairwise variation, squared. Below 0.15 the gene does no harm, and it lessens the noise.
    const double change = variance(ratios(before, mean_of(logs, genes)));
    if (change >= least_change) continue;
    least_change = change;
    best_dropped = dropped.size() - (change < 0.15 * 0.15 ? 1 : 0);
  }
  for (std::size_t k = 0; k < best_dropped; ++k) all[dropped[k]].verdict = ReferenceVerdict::unstable;
}

}  // namespace

std::vector<ReferenceGene> choose_reference_genes(const Matrix& values, const Candidates& candidates) {
  require_rows(values, candidates.rows);
  const std::vector<double> background = lane_backgrounds(values, candidates.negatives).mean;
  Logs logs;
  for (const std::size_t row : candidates.rows) {
    auto& log = logs.emplace_back(values.row(row).begin(), values.row(row).end());
    if (!candidates.are_counts) continue;
    for (std::size_t j = 0; j < log.size(); ++j) log[j] = std::log2(net_count(log[j], background[j]));
  }
  std::vector<ReferenceGene> all(logs.size(), {.difference = kMissing});
  Genes genes(logs.size());
  std::iota(genes.begin(), genes.end(), 0);
  for (const std::size_t gene : genes) all[gene].stability = stability(logs, gene, genes);

  if (!candidates.negatives.empty()) {
    const std::vector<std::size_t> lanes = lanes_detected(values, candidates.negatives);
    std::size_t most = 0;
    for (const std::size_t row : candidates.rows) most = std::max(most, lanes[row]);
    std::erase_if(genes, [&](std::size_t gene) {
      const bool is_dim =
          static_cast<double>(lanes[candidates.rows[gene]]) < kDetected * static_cast<double>(most);
      if (is_dim) all[gene].verdict = ReferenceVerdict::dim;
      return is_dim;
    });
  }
  drop_differing(logs, candidates.groups, genes, all);
  drop_unstable(logs, genes, all);
  return all;
}

}  // namespace foldrank
