#include "methods/moderated_t.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "methods/log_odds.hpp"
#include "methods/t_test.hpp"
#include "model/prior.hpp"
#include "numeric/distributions.hpp"
#include "numeric/memo.hpp"
#include "numeric/summary.hpp"
#include "numeric/t_tails.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// The trend takes the place of voom's weights.
Scale scale_for(PriorOptions options) { return options.trend ? Scale::prepared : Scale::reported; }

const Effect& effect_for(const Model& model, PriorOptions options) {
  return options.trend ? model.effect() : model.reported_effect();
}

const Moderation& moderate_as_limma(const Model& model, PriorOptions options) {
  return model.fit().moderation(effect_for(model, options), scale_for(options), options);
}

Scores with_terms(Scores scores, const Effect& effect, const Moderation& moderation, const Scoring& scoring) {
  if (scoring.ranking_only) return scores;
  // Otherwise it is the model's own.
  if (scoring.model.has_counts()) scores.details.emplace_back("variance", moderation.own_variance);
  add_term(scores, "unscaledSe", effect.unscaled_se);
  add_term(scores, "residualDf", moderation.own_df);
  add_term(scores, "priorVariance", moderation.prior_variance);
  add_term(scores, "priorDf", moderation.prior_df);
  scores.details.emplace_back("posteriorVariance", moderation.variance);
  return scores;
}

void add_interval(Scores& scores, std::span<const double> estimate, std::span<const double> se,
                  std::span<const double> df) {
  Memo critical([](double each) { return t_upper_quantile(0.025, each); });
  auto low = is_level(df) ? std::vector(df.size(), critical(df[0]))
                          : tabulate(df.size(), [&](std::size_t i) { return critical(df[i]); });
  auto high = tabulate(se.size(), [&](std::size_t i) { return estimate[i] + se[i] * low[i]; });
  for (std::size_t i = 0; i < low.size(); ++i) low[i] = estimate[i] - se[i] * low[i];
  scores.details.emplace_back("low", std::move(low));
  scores.details.emplace_back("high", std::move(high));
}

Scores limma_t(const Scoring& scoring, bool trend) {
  const Model& model = scoring.model;
  const PriorOptions options = prior_options(scoring.options, trend);
  if (is_joint(model.question())) return moderated_f(model, model.question(), options);
  const Moderation& moderation = moderate_as_limma(model, options);
  const Effect& effect = effect_for(model, options);
  const SharedColumn se = standard_errors(effect, *moderation.variance);
  Scores scores = t_scores(scoring, effect.estimate, *se, moderation.df);
  if (scoring.ranking_only) return scores;
  scores.details.emplace_back("effect", effect.estimate);
  scores.details.emplace_back("se", se);
  add_interval(scores, effect.estimate, *se, *moderation.df);
  scores.details.emplace_back("b", log_odds(effect, moderation, scores.score, *scores.p));
  return with_terms(std::move(scores), effect, moderation, scoring);
}

}  // namespace

PriorOptions prior_options(const MethodOptions& options, bool trend) {
  return {.trend = trend, .robust = options.robust, .count_constant = options.count_constant};
}

Scores moderated_f(const Model& model, const Question& question, PriorOptions options) {
  const Effect& effect = effect_for(model, options);
  JointEffect joint = model.fit().joint_effect(question, effect, scale_for(options));
  const Moderation moderation = moderate(effect, limma_prior(effect, options), false);
  const std::size_t features = effect.df.size();
  Scores scores{.score = tabulate(
                    features, [&](std::size_t i) { return joint.mean_square[i] / moderation.variance[i]; })};
  scores.p = tabulate(
      features, [&](std::size_t i) { return f_upper_tail(scores.score[i], joint.df[i], moderation.df[i]); });
  scores.details.emplace_back("meanSquare", std::move(joint.mean_square));
  scores.details.emplace_back("groupDf", std::move(joint.df));
  scores.details.emplace_back("df", moderation.df);
  return with_terms(std::move(scores), effect, moderation, {model});
}

Scores score_moderated_t(const Scoring& scoring) { return limma_t(scoring, false); }

Scores score_moderated_t_with_trend(const Scoring& scoring) { return limma_t(scoring, true); }

Scores score_treat(const Scoring& scoring) {
  const Effect& effect = scoring.model.reported_effect();
  const double threshold = scoring.options.treat_threshold;
  const Moderation& moderation = moderate_as_limma(scoring.model, prior_options(scoring.options));
  const SharedColumn se = standard_errors(effect, *moderation.variance);
  TTails tails(*moderation.df);
  Scores scores{.score = *effect.estimate, .p = *effect.estimate};
  for (std::size_t i = 0; i < effect.estimate.size(); ++i) {
    const double near = (std::abs(effect.estimate[i]) - threshold) / se[i];
    const double far = (std::abs(effect.estimate[i]) + threshold) / se[i];
    scores.score[i] = near <= 0 ? 0 : std::copysign(near, effect.estimate[i]);
    (*scores.p)[i] = std::min(tails.upper(near, moderation.df[i]) + tails.upper(far, moderation.df[i]), 1.0);
  }
  scores.details = {{"effect", effect.estimate}, {"se", se}, {"df", moderation.df}};
  scores.parameters = {{"threshold", threshold}};
  return with_terms(std::move(scores), effect, moderation, scoring);
}

Scores score_ibmt(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  const Moderation moderation = moderate(effect, ibmt_prior(effect), false);
  Scores scores =
      t_scores(scoring, effect.estimate, standard_errors(effect, *moderation.variance), moderation.df);
  return with_terms(std::move(scores), effect, moderation, scoring);
}

Obstacle ibmt_obstacle(const Model& model) {
  // With fewer, the curve follows each feature's own variance, and p-values come out far too small.
  constexpr std::ptrdiff_t kFewestFeatures = 30;
  if (Obstacle obstacle = needs_replicates(model)) return obstacle;
  std::ptrdiff_t varying = 0;
  for (const double variance : model.effect().variance) {
    if (variance > 0 && ++varying == kFewestFeatures) return std::nullopt;
  }
  return "ibmT needs at least " + std::to_string(kFewestFeatures) + " features that vary, to fit its curve.";
}

}  // namespace foldrank
