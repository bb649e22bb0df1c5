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
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

struct Moderation {
  const Effect& effect;
  VariancePrior prior;
  std::vector<double> variance;
  std::vector<double> se;
  std::vector<double> df;
};

Moderation moderate(const Effect& effect, VariancePrior prior, double most_df) {
  auto variance = posterior_variance(effect, prior);
  auto se = standard_errors(effect, variance);
  auto df = tabulate(se.size(), [&](std::size_t i) {
    return std::min(informative_df(effect, prior, i) + prior.df[i], most_df);
  });
  return {effect, std::move(prior), std::move(variance), std::move(se), std::move(df)};
}

std::vector<double> informative_dfs(const Effect& effect, const VariancePrior& prior) {
  return tabulate(effect.df.size(), [&](std::size_t i) { return informative_df(effect, prior, i); });
}

/// The trend takes the place of voom's weights.
Scale scale_for(PriorOptions options) { return options.trend ? Scale::prepared : Scale::reported; }

const Effect& effect_for(const Model& model, PriorOptions options) {
  return options.trend ? model.effect() : model.reported_effect();
}

/// limma allows no more degrees of freedom than all the features have together.
Moderation moderate_as_limma(const Model& model, PriorOptions options) {
  const Effect& effect = effect_for(model, options);
  const VariancePrior& prior = model.fit().prior(effect, scale_for(options), options);
  return moderate(effect, prior, sum(informative_dfs(effect, prior)));
}

Scores with_terms(Scores scores, Moderation moderation, const Scoring& scoring) {
  if (scoring.ranking_only) return scores;
  scores.details.emplace_back("unscaledSe", moderation.effect.unscaled_se);
  scores.details.emplace_back("variance", moderation.effect.variance);
  scores.details.emplace_back("residualDf", informative_dfs(moderation.effect, moderation.prior));
  scores.details.emplace_back("average", moderation.effect.average);
  scores.details.emplace_back("priorVariance", std::move(moderation.prior.variance));
  scores.details.emplace_back("priorDf", std::move(moderation.prior.df));
  scores.details.emplace_back("posteriorVariance", std::move(moderation.variance));
  scores.parameters.emplace_back("priorDf", moderation.prior.common_df);
  return scores;
}

void add_interval(Scores& scores, const Moderation& moderation) {
  Memo critical([](double df) { return t_upper_quantile(0.025, df); });
  std::vector<double> low = moderation.effect.estimate;
  std::vector<double> high = moderation.effect.estimate;
  for (std::size_t i = 0; i < low.size(); ++i) {
    const double margin = moderation.se[i] * critical(moderation.df[i]);
    low[i] -= margin;
    high[i] += margin;
  }
  scores.details.emplace_back("low", std::move(low));
  scores.details.emplace_back("high", std::move(high));
}

Scores limma_t(const Scoring& scoring, bool trend) {
  const Model& model = scoring.model;
  const PriorOptions options = prior_options(scoring.options, trend);
  if (is_joint(model.question())) return moderated_f(model, model.question(), options);
  Moderation moderation = moderate_as_limma(model, options);
  const Effect& effect = moderation.effect;
  Scores scores = t_scores(scoring, effect.estimate, moderation.se, moderation.df);
  if (scoring.ranking_only) return scores;
  add_interval(scores, moderation);
  scores.details.emplace_back("b",
                              log_odds(effect, moderation.prior, scores.score, moderation.df, *scores.p));
  return with_terms(std::move(scores), std::move(moderation), scoring);
}

}  // namespace

PriorOptions prior_options(const MethodOptions& options, bool trend) {
  return {.trend = trend, .robust = options.robust, .count_constant = options.count_constant};
}

Scores moderated_f(const Model& model, const Question& question, PriorOptions options) {
  const Effect& effect = effect_for(model, options);
  JointEffect joint = model.fit().joint_effect(question, effect, scale_for(options));
  Moderation moderation = moderate(effect, model.fit().prior(effect, scale_for(options), options), HUGE_VAL);
  const std::size_t features = effect.df.size();
  Scores scores{.score = tabulate(
                    features, [&](std::size_t i) { return joint.mean_square[i] / moderation.variance[i]; })};
  scores.p = tabulate(
      features, [&](std::size_t i) { return f_upper_tail(scores.score[i], joint.df[i], moderation.df[i]); });
  scores.details.emplace_back("meanSquare", std::move(joint.mean_square));
  scores.details.emplace_back("groupDf", std::move(joint.df));
  scores.details.emplace_back("df", std::move(moderation.df));
  return with_terms(std::move(scores), std::move(moderation), {model});
}

Scores score_moderated_t(const Scoring& scoring) { return limma_t(scoring, false); }

Scores score_moderated_t_with_trend(const Scoring& scoring) { return limma_t(scoring, true); }

Scores score_treat(const Scoring& scoring) {
  const Effect& effect = scoring.model.reported_effect();
  const double threshold = scoring.options.treat_threshold;
  Moderation moderation = moderate_as_limma(scoring.model, prior_options(scoring.options));
  Scores scores{.score = effect.estimate, .p = effect.estimate};
  for (std::size_t i = 0; i < effect.estimate.size(); ++i) {
    const double near = (std::abs(effect.estimate[i]) - threshold) / moderation.se[i];
    const double far = (std::abs(effect.estimate[i]) + threshold) / moderation.se[i];
    scores.score[i] = near <= 0 ? 0 : std::copysign(near, effect.estimate[i]);
    (*scores.p)[i] =
        std::min(t_upper_tail(near, moderation.df[i]) + t_upper_tail(far, moderation.df[i]), 1.0);
  }
  scores.details = {{"effect", effect.estimate}, {"se", moderation.se}, {"df", moderation.df}};
  scores.parameters = {{"threshold", threshold}};
  return with_terms(std::move(scores), std::move(moderation), scoring);
}

Scores score_ibmt(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  Moderation moderation = moderate(effect, ibmt_prior(effect), HUGE_VAL);
  Scores scores = t_scores(scoring, effect.estimate, std::move(moderation.se), std::move(moderation.df));
  return with_terms(std::move(scores), std::move(moderation), scoring);
}

Obstacle ibmt_obstacle(const Model& model) {
  // With fewer, the curve follows each feature's own variance, and p-values come out far too small.
  constexpr std::ptrdiff_t kFewestFeatures = 30;
  if (Obstacle obstacle = needs_replicates(model)) return obstacle;
  const auto varying =
      std::ranges::count_if(model.effect().variance, [](double variance) { return variance > 0; });
  if (varying >= kFewestFeatures) return std::nullopt;
  return "ibmT needs at least " + std::to_string(kFewestFeatures) + " features that vary, to fit its curve.";
}

}  // namespace foldrank
