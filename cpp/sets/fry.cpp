#include "sets/fry.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <utility>

#include "methods/method.hpp"
#include "numeric/distributions.hpp"

namespace foldrank {
namespace {

/// The mean of the largest of `count` squared normal deviates, by limma's rule of 128 points.
double expected_largest_square(double count) {
  const auto integrand = [&](double level) {
    return count * std::pow(level, count - 1) * std::pow(normal_quantile((1 - level) / 2), 2);
  };
  return boost::math::quadrature::gauss<double, 128>::integrate(integrand, 0.0, 1.0);
}

/// One over each gene's moderated standard deviation. The variance counts the contrast among the residuals,
/// as a rotation would, and leaves out the largest of them all, so that a real change does not inflate it.
std::vector<double> gene_scales(const GeneEffects& genes, const Matrix& residuals, double df) {
  const double divisor = df + 1 - expected_largest_square(df + 1);
  std::vector<double> variances;
  for (std::size_t gene = 0; gene < residuals.rows(); ++gene) {
    const double own = genes.effect[gene] * genes.effect[gene];
    double largest = own;
    for (const double value : residuals.row(gene)) largest = std::max(largest, value * value);
    variances.push_back((own - largest + sum_of_squares(residuals.row(gene))) / divisor);
  }
  const Effect trimmed{.variance = std::move(variances), .df = std::vector(residuals.rows(), 0.92 * df)};
  std::vector<double> scales = posterior_variance(trimmed, genes.prior);
  for (double& scale : scales) scale = scale > 0 ? 1 / std::sqrt(scale) : 0;
  return scales;
}

}  // namespace

Steps<SetTest> fry(const Model& model, GeneSets sets) {
  const GeneEffects genes = gene_effects(model, sets);
  const Matrix residuals = co_await part(residual_effects(model, sets.features), 0, 0.7);
  const double df = model.residual_df();
  const std::vector<double> scales = gene_scales(genes, residuals, df);
  std::vector<double> means(residuals.columns());
  SetTest test;
  for (std::size_t set = 0; set < sets.count(); ++set) {
    mean_of_rows(residuals, scales, sets[set], means);
    double total = 0;
    for (const std::uint32_t gene : sets[set]) total += scales[gene] * genes.effect[gene];
    const double effect = total / static_cast<double>(sets[set].size());
    const double t = effect == 0 ? 0 : effect / std::sqrt(sum_of_squares(means) / df);
    test.statistic.push_back(t);
    test.p.push_back(t_two_sided_p(t, df));
    if (set % 256 == 0) co_yield 0.7 + 0.3 * share_done(set, sets.count());
  }
  test.fdr = false_discovery_rates(test.p);
  co_return test;
}

}  // namespace foldrank
