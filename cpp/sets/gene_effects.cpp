#include "sets/gene_effects.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "base/problem.hpp"
#include "model/linear_model.hpp"
#include "model/observations.hpp"
#include "numeric/dot.hpp"
#include "sets/reflections.hpp"

namespace foldrank {
namespace {

FOLDRANK_HOT void write_effects(const Model& model, std::size_t feature, Reflections& reflections,
                                std::span<double> out) {
  LinearModel& linear = model.fit().linear_model();
  const Row row = model.fit().observations(Scale::reported).load(feature);
  const double allowance = allowance_for_gaps(model, linear.fit(row).df);
  const auto close_gaps = [&] { std::ranges::replace_if(row.values, is_missing, 0.0); };
  close_gaps();
  linear.unwhiten(row.values);
  close_gaps();
  if (!row.weights.empty()) reflections.decompose(row.weights);
  const std::span<double> effects = reflections.residual_part(row.values);
  for (std::size_t k = 0; k < out.size(); ++k) out[k] = k < effects.size() ? allowance * effects[k] : 0;
}

}  // namespace

GeneEffects gene_effects(const Model& model, const GeneSets& sets) {
  if (is_joint(model.question())) throw std::invalid_argument("A set needs a question with a direction");
  if (model.residual_df() < 1)
    throw ProblemError({.cause = "This test needs replicates, and the design leaves none."});
  const Effect& all = model.reported_effect();
  GeneEffects genes;
  for (const std::uint32_t feature : sets.features)
    genes.effect.push_back(all.estimate[feature] / all.unscaled_se[feature]);
  genes.fit = {.variance = of_background(sets, all.variance), .df = of_background(sets, all.df)};
  genes.prior = limma_prior(genes.fit);
  genes.posterior_variance = posterior_variance(genes.fit, genes.prior);
  return genes;
}

double allowance_for_gaps(const Model& model, double df) {
  return df > 0 ? std::sqrt(model.residual_df() / df) : 0;
}

Steps<Matrix> residual_effects(const Model& model, std::vector<std::uint32_t> features) {
  Reflections reflections(model);
  Matrix effects(features.size(), static_cast<std::size_t>(model.residual_df()));
  const std::size_t step = 1 + 4096 / model.columns().size();
  for (std::size_t gene = 0; gene < features.size(); ++gene) {
    write_effects(model, features[gene], reflections, effects.row(gene));
    if (gene % step == 0) co_yield share_done(gene, features.size());
  }
  co_return effects;
}

FOLDRANK_HOT void mean_of_rows(const Matrix& rows, std::span<const double> scales,
                               std::span<const std::uint32_t> listed, std::span<double> mean) {
  std::ranges::fill(mean, 0);
  for (const std::uint32_t index : listed) {
    const std::span<const double> row = rows.row(index);
    const double scale = scales[index] / static_cast<double>(listed.size());
    for (std::size_t k = 0; k < mean.size(); ++k) mean[k] += scale * row[k];
  }
}

double sum_of_squares(std::span<const double> values) { return dot(values, values); }

}  // namespace foldrank
