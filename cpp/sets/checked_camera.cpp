#include "sets/checked_camera.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "methods/method.hpp"
#include "model/linear_model.hpp"
#include "numeric/distributions.hpp"
#include "numeric/dot.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "sets/camera.hpp"

namespace foldrank {
namespace {

struct Noise {
  double variance;
  double df;
};

/// The error of the contrast, from one measurement's whitened residuals. A set's mean is seldom as correlated
/// within a subject as the typical gene is, so the variances between and within subjects are estimated apart,
/// and mixed as the contrast mixes them (Satterthwaite 1946).
class ErrorModel {
 public:
  explicit ErrorModel(const Model& model) : df_(model.residual_df()) {
    const LinearModel& linear = model.fit().linear_model();
    const Terms& terms = linear.terms();
    if (terms.role != BlockRole::subjects) return;
    subjects_ = terms.blocks.of_sample;
    sizes_.resize(terms.blocks.count);
    for (const std::size_t subject : subjects_) ++sizes_[subject];

    const std::vector<double> influences = linear.influences(model.question().contrasts.front());
    share_between_ = squares_between(influences) / sum_of_squares(influences);
    df_between_ = static_cast<double>(std::ranges::count_if(sizes_, [](double size) { return size > 0; }));
    for (std::size_t at = 0; at < linear.basis().size(); at += subjects_.size() + terms.units.size())
      df_between_ -= squares_between(linear.basis().subspan(at));
    if (terms.nests.count > 0) df_between_ -= squares_between(linear.nest_basis());
  }

  /// From the residuals' sum of squares, and the part of it that the subjects' means explain.
  Noise of(double squares, double explained) const {
    const double df_within = df_ - df_between_;
    if (df_between_ < 0.5 || df_within < 0.5) return {squares / df_, df_};
    const double between = share_between_ * explained / df_between_;
    const double within = (1 - share_between_) * std::max(squares - explained, 0.0) / df_within;
    const double spread = between * between / df_between_ + within * within / df_within;
    return {between + within, spread > 0 ? (between + within) * (between + within) / spread : df_};
  }

  /// 0 if there are no subjects.
  double squares_between(std::span<const double> values) const {
    std::vector<double> sums(sizes_.size());
    for (std::size_t i = 0; i < subjects_.size(); ++i) sums[subjects_[i]] += values[i];
    double squares = 0;
    for (std::size_t k = 0; k < sums.size(); ++k) squares += sums[k] * sums[k] / std::max(sizes_[k], 1.0);
    return squares;
  }

 private:
  double df_;
  double df_between_ = 0;
  double share_between_ = 0;
  std::vector<std::size_t> subjects_;
  std::vector<double> sizes_;
};

FOLDRANK_HOT void write_row(std::span<const double> residuals, double allowance, std::span<double> out) {
  for (std::size_t i = 0; i < residuals.size(); ++i)
    out[i] = is_missing(residuals[i]) ? 0 : allowance * residuals[i];
}

std::vector<double> scales_of(const GeneEffects& genes) {
  return tabulate(genes.effect.size(), [&](std::size_t gene) {
    return genes.posterior_variance[gene] > 0 ? 1 / std::sqrt(genes.posterior_variance[gene]) : 0;
  });
}

}  // namespace

Steps<SetScatter> set_scatter(const Model& model, GeneSets sets) {
  const GeneEffects genes = gene_effects(model, sets);
  Matrix rows(sets.features.size(), model.columns().size());
  for (std::size_t gene = 0; gene < rows.rows(); ++gene) {
    write_row(model.fit().residuals(sets.features[gene], Scale::reported),
              allowance_for_gaps(model, genes.fit.df[gene]), rows.row(gene));
    if (gene % 256 == 0) co_yield 0.5 * share_done(gene, rows.rows());
  }
  const std::vector<double> scales = scales_of(genes);
  std::vector<std::uint32_t> everything(rows.rows());
  std::iota(everything.begin(), everything.end(), 0);
  std::vector<double> background(rows.columns());
  mean_of_rows(rows, scales, everything, background);

  const ErrorModel errors(model);
  SetScatter scatter;
  std::vector<double> means(rows.columns());
  for (std::size_t set = 0; set < sets.count(); ++set) {
    mean_of_rows(rows, scales, sets[set], means);
    add_multiple(means, -1, background);
    scatter.squares.push_back(sum_of_squares(means));
    scatter.between_subjects.push_back(errors.squares_between(means));
    if (set % 256 == 0) co_yield 0.5 + 0.5 * share_done(set, sets.count());
  }
  co_return scatter;
}

SetTest checked_camera(const Model& model, const GeneSets& sets, const SetScatter& scatter) {
  const GeneEffects genes = gene_effects(model, sets);
  std::vector<double> scaled = scales_of(genes);
  for (std::size_t gene = 0; gene < scaled.size(); ++gene) scaled[gene] *= genes.effect[gene];
  const double background = mean(scaled);
  const ErrorModel errors(model);
  SetTest test = camera_of(genes, sets, kUsualCorrelation);
  for (std::size_t set = 0; set < sets.count(); ++set) {
    const auto size = static_cast<double>(sets[set].size());
    double total = 0;
    for (const std::uint32_t gene : sets[set]) total += scaled[gene];
    const auto [variance, df] = errors.of(scatter.squares.at(set), scatter.between_subjects.at(set));
    // With few samples an estimate can be far too small by luck. It is at least that of independent genes.
    const double error = std::sqrt(std::max(variance, 1 / size - 1 / static_cast<double>(scaled.size())));
    const double effect = (test.statistic[set] < 0 ? -1 : 1) * (total / size - background);
    test.p[set] = std::max(test.p[set], effect > 0 ? t_two_sided_p(effect / error, df) : 1);
  }
  test.fdr = false_discovery_rates(test.p);
  return test;
}

}  // namespace foldrank
