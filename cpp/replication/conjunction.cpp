#include "replication/conjunction.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/missing.hpp"
#include "methods/method.hpp"
#include "numeric/distributions.hpp"

namespace foldrank {
namespace {

/// Reorders `p`.
double without_the_best(std::vector<double>& p) {
  std::ranges::sort(p);
  double evidence = 0;
  for (const double each : std::span(p).subspan(1)) {
    evidence -= std::log(std::max(each, std::numeric_limits<double>::min()));
  }
  // Twice the evidence is chi-squared on 2m degrees of freedom, which is 2m times an F.
  const auto rest = static_cast<double>(p.size() - 1);
  return f_upper_tail(evidence / rest, 2 * rest, std::numeric_limits<double>::infinity());
}

}  // namespace

Replicated replicated_in_two(std::span<const Estimates> studies) {
  const std::vector<double> blank(studies.empty() ? 0 : studies[0].effect.size(), kMissing);
  Replicated replicated{.p = blank, .fdr = {}, .direction = blank};
  std::vector<double> up;
  std::vector<double> down;
  for (std::size_t gene = 0; gene < blank.size(); ++gene) {
    up.clear();
    down.clear();
    for (const Estimates& study : studies) {
      if (!has_estimate(study, gene)) continue;
      const double t = study.effect[gene] / (study.unscaled_se[gene] * study.sd[gene]);
      const double tail = t_upper_tail(std::abs(t), study.df[gene]);
      up.push_back(t > 0 ? tail : 1 - tail);
      down.push_back(t > 0 ? 1 - tail : tail);
    }
    if (up.size() < 2) continue;
    const double rises = without_the_best(up);
    const double falls = without_the_best(down);
    replicated.p[gene] = std::min(1.0, 2 * std::min(rises, falls));
    replicated.direction[gene] = rises <= falls ? 1 : -1;
  }
  replicated.fdr = false_discovery_rates(replicated.p);
  return replicated;
}

}  // namespace foldrank
