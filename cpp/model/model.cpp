#include "model/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/between_subjects.hpp"
#include "model/design_problems.hpp"
#include "model/linear_model.hpp"

namespace foldrank {
namespace {

constexpr double kNegligible = 1e-7;

/// For each sample that takes part, whether it moves the estimate of any contrast.
std::vector<bool> moves_estimate(const LinearModel& linear, const Question& question) {
  std::vector<bool> moves(linear.columns().size());
  for (const Contrast& contrast : question.contrasts) {
    const double se = linear.unscaled_se(contrast);
    const std::vector<double> influences = linear.influences(contrast);
    for (std::size_t i = 0; i < moves.size(); ++i)
      moves[i] = moves[i] || std::abs(influences[i]) > kNegligible * se;
  }
  return moves;
}

ModelSummary summarise(const LinearFit& fit, const Question& question) {
  const Design& design = fit.design();
  const LinearModel& linear = fit.linear_model();
  auto [a, b] = sides_of(design, question);
  ModelSummary summary{std::move(a), std::move(b), {}, {}, linear.residual_df(), design.correlation};
  const std::vector<bool> moves = moves_estimate(linear, question);
  std::size_t next = 0;
  for (const std::size_t column : columns_with_level(fit.given_group())) {
    const bool takes_part = design.group.codes[column] >= 0;
    const std::size_t sample = takes_part ? next++ : 0;
    if (takes_part && moves[sample]) continue;
    const bool compared = std::ranges::binary_search(summary.columns_a, column) ||
                          std::ranges::binary_search(summary.columns_b, column);
    if (!takes_part || linear.leverage(sample) >= 1 - kNegligible) {
      summary.uninformative.push_back(column);
    } else if (compared) {
      summary.variance_only.push_back(column);
    }
  }
  return summary;
}

}  // namespace

Model::Model(LinearFit fit, Question question) : fit_(std::move(fit)), question_(std::move(question)) {
  require_answerable(fit_, question_);
  fit_.expect(question_);
  summary_ = summarise(fit_, question_);
}

const Effect& Model::effect() const {
  if (!effect_) effect_ = fit_.effect(question_, Scale::prepared);
  return *effect_;
}

const Effect& Model::reported_effect() const {
  if (!has_counts()) return effect();
  if (!voom_effect_) voom_effect_ = fit_.effect(question_, Scale::reported);
  return *voom_effect_;
}

const std::vector<std::size_t>& Model::columns() const { return fit_.linear_model().columns(); }

void Model::residuals(std::size_t feature, std::span<double> out) const {
  const Row row = fit_.observations(Scale::prepared).load(feature);
  const double rounding = fit_.linear_model().fit(row).rounding;
  if (BetweenSubjects* between = fit_.between_subjects()) between->keep_means(row.values, rounding);
  std::ranges::copy(row.values, out.begin());
}

void Model::plain_residuals(std::size_t feature, std::span<double> out) const {
  std::ranges::copy(fit_.residuals(feature, Scale::prepared), out.begin());
  fit_.linear_model().unwhiten(out.first(columns().size()));
}

}  // namespace foldrank
