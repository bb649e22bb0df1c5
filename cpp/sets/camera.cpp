#include "sets/camera.hpp"

#include <algorithm>
#include <cmath>

#include "methods/method.hpp"
#include "numeric/distributions.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// The normal deviate with about the same tail as t, by Hill's (1970) formula, which is what limma uses.
double normal_deviate(double t, double df) {
  const double a = df - 0.5;
  const double b = 48 * a * a;
  const double y = a * std::log1p(t / df * t);
  const double series = (((-0.4 * y - 3.3) * y - 24) * y - 85.5) / (0.8 * y * y + 100 + b) + y + 3;
  return std::copysign((series / b + 1) * std::sqrt(y), t);
}

/// A two-sample t-test of each set against the rest, in which the variance of the set's mean is inflated.
SetTest compare_with_rest(const GeneEffects& genes, const GeneSets& sets, std::span<const double> inflation,
                          double df) {
  const double most_df = sum(genes.fit.df);
  const std::vector<double> z = tabulate(genes.effect.size(), [&](std::size_t i) {
    const double value = normal_deviate(genes.effect[i] / std::sqrt(genes.posterior_variance[i]),
                                        std::min(genes.fit.df[i] + genes.prior.df[i], most_df));
    return std::isfinite(value) ? value : 0;
  });
  const auto all = static_cast<double>(z.size());
  const double centre = mean(z);
  const double squares = (all - 1) * variance(z);
  SetTest test;
  for (std::size_t set = 0; set < sets.count(); ++set) {
    const auto size = static_cast<double>(sets[set].size());
    double total = 0;
    for (const std::uint32_t gene : sets[set]) total += z[gene];
    const double rest = all - size;
    const double gap = all / rest * (total / size - centre);
    const double pooled = std::max(squares - gap * gap * size * rest / all, 0.0) / (all - 2);
    const double t =
        gap == 0 ? 0 : gap / std::sqrt(pooled * (std::max(inflation[set], 1.0) / size + 1 / rest));
    test.statistic.push_back(t);
    test.p.push_back(t_two_sided_p(t, df));
  }
  return test;
}

}  // namespace

SetTest camera_of(const GeneEffects& genes, const GeneSets& sets, double correlation) {
  const auto inflation = tabulate(sets.count(), [&](std::size_t set) {
    return 1 + static_cast<double>(sets[set].size() - 1) * correlation;
  });
  return compare_with_rest(genes, sets, inflation, static_cast<double>(genes.effect.size()) - 2);
}

Steps<SetTest> camera(const Model& model, GeneSets sets, std::optional<double> correlation) {
  const GeneEffects genes = gene_effects(model, sets);
  SetTest test;
  if (correlation) {
    test = camera_of(genes, sets, *correlation);
  } else {
    const Matrix residuals = co_await part(residual_effects(model, sets.features), 0, 0.7);
    const auto scales = tabulate(residuals.rows(), [&](std::size_t gene) {
      return 1 / std::sqrt(std::fmax(genes.fit.variance[gene], 1e-8));
    });
    std::vector<double> means(residuals.columns());
    std::vector<double> inflation;
    for (std::size_t set = 0; set < sets.count(); ++set) {
      mean_of_rows(residuals, scales, sets[set], means);
      const auto size = static_cast<double>(sets[set].size());
      inflation.push_back(size * sum_of_squares(means) / model.residual_df());
      if (set % 256 == 0) co_yield 0.7 + 0.3 * share_done(set, sets.count());
    }
    const double df = std::min(model.residual_df(), static_cast<double>(genes.effect.size()) - 2);
    test = compare_with_rest(genes, sets, inflation, df);
  }
  test.fdr = false_discovery_rates(test.p);
  co_return test;
}

}  // namespace foldrank
