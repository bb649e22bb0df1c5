#include "replication/estimates.hpp"

#include <cmath>

#include "base/missing.hpp"
#include "numeric/distributions.hpp"
#include "numeric/memo.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {

bool has_estimate(const Estimates& study, std::size_t gene) {
  const double se = study.unscaled_se[gene] * study.sd[gene];
  return std::isfinite(study.effect[gene]) && std::isfinite(se) && se > 0 && study.df[gene] > 0;
}

std::vector<double> standard_errors(const Estimates& study) {
  return tabulate(study.effect.size(), [&](std::size_t gene) {
    return has_estimate(study, gene) ? study.unscaled_se[gene] * study.sd[gene] : kMissing;
  });
}

std::vector<double> t_statistics(const Estimates& study) {
  const auto se = standard_errors(study);
  return tabulate(se.size(), [&](std::size_t gene) { return study.effect[gene] / se[gene]; });
}

Estimates standardised(const Estimates& study) {
  Estimates scaled = study;
  for (std::size_t gene = 0; gene < study.effect.size(); ++gene) {
    const double df = study.df[gene];
    const double g = (1 - 3 / (4 * df - 1)) * study.effect[gene] / study.sd[gene];
    // With one degree of freedom or fewer, the ratio has no mean to correct.
    scaled.effect[gene] = has_estimate(study, gene) && df > 1 ? g : kMissing;
    scaled.unscaled_se[gene] =
        std::sqrt(study.unscaled_se[gene] * study.unscaled_se[gene] + g * g / (2 * df));
    scaled.sd[gene] = 1;
  }
  return scaled;
}

Intervals intervals_of(const Estimates& study) {
  const auto se = standard_errors(study);
  Memo critical([](double df) { return t_upper_quantile(0.025, df); });
  Intervals intervals{.effect = study.effect, .se = se, .low = study.effect, .high = study.effect};
  for (std::size_t gene = 0; gene < se.size(); ++gene) {
    const double margin = critical(study.df[gene]) * se[gene];
    intervals.low[gene] -= margin;
    intervals.high[gene] += margin;
  }
  return intervals;
}

}  // namespace foldrank
