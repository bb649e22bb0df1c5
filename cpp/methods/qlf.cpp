#include "methods/qlf.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/missing.hpp"
#include "counts/glm.hpp"
#include "counts/trended_dispersion.hpp"
#include "model/prior.hpp"
#include "numeric/distributions.hpp"

namespace foldrank {
namespace {

/// It keeps a fold change finite when one side has no counts.
constexpr double kPriorCount = 0.125;
/// The deviance then errs by about the square of this.
constexpr double kTolerance = 1e-4;

/// The two models whose deviances the test compares.
struct Nested {
  CountModel full;
  CountModel reduced;

  explicit Nested(const CountStudy& study)
      : full(study.full(), study.library_sizes(), study.weights()),
        reduced(study.reduced(), study.library_sizes(), study.weights()) {}

  /// The deviance of the full model, and how much greater that of the reduced one is.
  std::pair<double, double> deviances(std::span<const double> counts, double dispersion) {
    for (CountModel* model : {&full, &reduced}) {
      model->start(counts);
      model->fit(dispersion, std::ranges::min(counts) > 0 ? kTolerance : 1e-8);
    }
    const double deviance = full.deviance(dispersion);
    return {deviance, std::max(reduced.deviance(dispersion) - deviance, 0.0)};
  }
};

struct Fits {
  Effect effect;  ///< Its variance is the quasi-likelihood dispersion.
  std::vector<double> gain;
  std::vector<double> least_mean;
};

Steps<Fits> fit_features(const CountStudy& study, const DispersionTrend& trend) {
  const std::vector<double> blank(study.features(), kMissing);
  Fits fits{{}, blank, blank};
  std::vector<double> estimate = blank;
  std::vector<double> variance = blank;
  std::vector<double> df(blank.size());
  Nested models(study);
  const PriorCount prior(study.library_sizes(), kPriorCount);
  CountModel moderated(study.full(), prior.sizes(), study.weights());
  std::vector<double> counts;
  for (std::size_t i = 0; i < study.features(); ++i) {
    if (study.ends_step(i)) co_yield share_done(i, study.features());
    if (!study.load(i, counts) || is_missing(trend.dispersion[i])) continue;
    const auto [deviance, gain] = models.deviances(counts, trend.dispersion[i]);
    df[i] = models.full.drop_exact_zeros();
    variance[i] = df[i] > 0 ? deviance / df[i] : kMissing;
    fits.gain[i] = gain;
    fits.least_mean[i] = std::ranges::min(models.full.means());
    if (study.contrast().empty()) continue;
    prior.add_to(counts);
    moderated.start(counts);
    moderated.fit(trend.dispersion[i], 1e-6);
    estimate[i] = moderated.estimate(study.contrast()) / std::numbers::ln2;
  }
  fits.effect = {.estimate = std::move(estimate),
                 .variance = std::move(variance),
                 .df = std::move(df),
                 .average = trend.abundance};
  co_return fits;
}

}  // namespace

Steps<Scores> score_qlf(Scoring scoring) {
  const CountStudy study = co_await part(CountStudy::of(scoring.model), 0, 0.05);
  DispersionTrend trend = co_await part(trended_dispersion(study), 0.05, 0.7);
  Fits fits = co_await part(fit_features(study, trend), 0.7, 0.95);
  const VariancePrior prior = limma_prior(fits.effect, {.trend = true, .robust = scoring.options.robust});
  std::vector<double> variance = posterior_variance(fits.effect, prior);
  const auto asked = static_cast<double>(NormalEquations(study.full()).parameters() -
                                         NormalEquations(study.reduced()).parameters());
  const double most_df = static_cast<double>(study.features()) * study.residual_df();

  std::vector<double> f(study.features(), kMissing);
  Scores scores{.score = f, .p = f};
  Nested models(study);
  std::vector<double> counts;
  for (std::size_t i = 0; i < study.features(); ++i) {
    if (study.ends_step(i)) co_yield 0.95 + 0.05 * share_done(i, study.features());
    if (is_missing(fits.gain[i])) {
      mark_unscored(scores, i, "It has too few counts, or a missing one.");
      continue;
    }
    f[i] = fits.gain[i] / asked / variance[i];
    scores.score[i] =
        study.contrast().empty() ? f[i] : std::copysign(std::sqrt(f[i]), fits.effect.estimate[i]);
    double& p = (*scores.p)[i] =
        f_upper_tail(f[i], asked, std::min(prior.df[i] + fits.effect.df[i], most_df));
    // Counts cannot vary less than Poisson counts do, so no p-value may be lower than theirs.
    if (variance[i] * (1 + trend.dispersion[i] * fits.least_mean[i]) >= 1) continue;
    study.load(i, counts);
    p = std::max(p, f_upper_tail(models.deviances(counts, 0).second / asked, asked, HUGE_VAL));
  }
  scores.details = {{"f", std::move(f)},
                    {"log2fc", std::move(fits.effect.estimate)},
                    {"gain", std::move(fits.gain)},
                    {"dispersion", std::move(trend.dispersion)},
                    {"quasiDispersion", std::move(variance)}};
  scores.parameters = {{"askedDf", asked}, {"priorDf", prior.common_df}};
  co_return scores;
}

}  // namespace foldrank
