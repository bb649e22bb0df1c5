#include "model/linear_fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/missing.hpp"
#include "model/correlation.hpp"
#include "model/design_problems.hpp"
#include "model/feature_fits.hpp"
#include "model/group_effect.hpp"
#include "model/residual_packs.hpp"

namespace foldrank {

/// Whatever is optional here is made on first use.
struct LinearFit::State {
  struct Pass {
    std::optional<Observations> observations = std::nullopt;
    std::optional<FeatureFits> fits = std::nullopt;
    std::map<PriorOptions, Moderation> moderations = {};
  };

  const Matrix* matrix;
  std::vector<double> library_sizes;
  Factor given_group;
  Design design;
  std::optional<GroupMeans> moments = std::nullopt;
  std::optional<LinearModel> linear = std::nullopt;
  std::optional<BetweenSubjects> between = std::nullopt;
  std::optional<ResidualPacks> packs = std::nullopt;
  std::set<Contrast> expected = {};
  Pass prepared = {};
  Pass voom = {};
  std::map<std::type_index, std::any> kept = {};

  bool is_voom(Scale scale) const { return scale == Scale::reported && !library_sizes.empty(); }
  Pass& pass(Scale scale) { return is_voom(scale) ? voom : prepared; }
};

LinearFit::LinearFit(const Matrix& matrix, const Design& design, std::vector<double> library_sizes) {
  require_well_formed(design, matrix.columns());
  state_ = std::make_shared<State>(
      State{&matrix, std::move(library_sizes), design.group, without_unadjustable_samples(design)});
  Design& usable = state_->design;
  require_samples(usable);
  if (usable.subject && !usable.correlation)
    usable.correlation = consensus_correlation(observations(Scale::reported), usable);
  state_->linear.emplace(terms_of(usable));
  if (usable.subject && usable.between_subjects.value_or(false))
    state_->between.emplace(usable, linear_model());
}

const Matrix& LinearFit::matrix() const { return *state_->matrix; }
const std::vector<double>& LinearFit::library_sizes() const { return state_->library_sizes; }
const Factor& LinearFit::given_group() const { return state_->given_group; }
const Design& LinearFit::design() const { return state_->design; }
LinearModel& LinearFit::linear_model() const { return *state_->linear; }
BetweenSubjects* LinearFit::between_subjects() const { return state_->between ? &*state_->between : nullptr; }
std::any& LinearFit::place_for(std::type_index type) const { return state_->kept[type]; }

const GroupMeans& LinearFit::moments() const {
  if (!state_->moments) state_->moments.emplace(matrix(), design());
  return *state_->moments;
}

Observations& LinearFit::observations(Scale scale) const {
  std::optional<Observations>& observations = state_->pass(scale).observations;
  if (!observations)
    observations.emplace(matrix(), design(),
                         state_->is_voom(scale) ? library_sizes() : std::span<const double>());
  return *observations;
}

bool LinearFit::correlation_varies() const {
  return design().subject &&
         foldrank::correlation_varies(observations(Scale::reported), design(), linear_model());
}

bool LinearFit::can_estimate(const Contrast& contrast) const {
  return !is_missing(linear_model().unscaled_se(contrast));
}

void LinearFit::expect(const Question& question) const {
  state_->expected.insert(question.contrasts.begin(), question.contrasts.end());
}

const Moderation& LinearFit::moderation(const Effect& effect, Scale scale, PriorOptions options) const {
  auto& known = state_->pass(scale).moderations;
  if (!known.contains(options)) known.emplace(options, moderate(effect, limma_prior(effect, options), true));
  return known.at(options);
}

Effect LinearFit::effect_of(const Contrast& contrast, Scale scale) const {
  if (is_unadjusted(design()) && !state_->is_voom(scale)) {
    Effect effect = moments().sides(contrast);
    moments().answer(contrast, effect);
    return effect;
  }
  std::optional<FeatureFits>& fits = state_->pass(scale).fits;
  if (!fits) {
    FeatureFits made(observations(scale), linear_model(), between_subjects(), state_->expected);
    // One reading of the matrix serves both, unless the moments are known.
    if (!state_->moments)
      state_->moments.emplace(matrix(), design(), [&](auto counts) { made.fit_up_to(counts); });
    made.fit_up_to(moments().pooled.count);
    fits = std::move(made);
  }
  Effect effect = moments().sides(contrast);
  fits->answer(contrast, state_->expected, effect);
  if (state_->is_voom(scale)) effect.average = fits->averages();
  return effect;
}

Effect LinearFit::effect(const Question& question, Scale scale) const {
  // Of contrasts that are equal but for rounding, the first is taken.
  constexpr double kTied = 1 + 1e-9;
  Effect largest = effect_of(question.contrasts.at(0), scale);
  for (const Contrast& contrast : std::span(question.contrasts).subspan(1)) {
    const Effect other = effect_of(contrast, scale);
    std::vector<std::size_t> larger;
    for (std::size_t i = 0; i < other.estimate.size(); ++i) {
      if (is_missing(other.estimate[i]) ||
          kTied * std::abs(largest.estimate[i]) >= std::abs(other.estimate[i]))
        continue;
      larger.push_back(i);
    }
    for (const auto field : {&Effect::estimate, &Effect::unscaled_se, &Effect::mean_a, &Effect::mean_b,
                             &Effect::variance_a, &Effect::variance_b, &Effect::count_a, &Effect::count_b}) {
      std::vector<double> values = *(largest.*field);
      for (const std::size_t i : larger) values[i] = (other.*field)[i];
      largest.*field = std::move(values);
    }
  }
  return largest;
}

JointEffect LinearFit::joint_effect(const Question& question, const Effect& effect, Scale scale) const {
  const auto squares = [](double variance, double df) { return df > 0 ? df * variance : 0; };
  LinearModel simpler(terms_without(design(), question));
  JointEffect joint;
  for (std::size_t i = 0; i < effect.df.size(); ++i) {
    const Solution without = simpler.fit(observations(scale).load(i));
    const Solution with = state_->between ? linear_model().fit(observations(scale).load(i))
                                          : Solution{{}, nullptr, effect.variance[i], effect.df[i], 0};
    const double explained = squares(without.variance, without.df) - squares(with.variance, with.df);
    const double df = joint.df.emplace_back(without.df - with.df);
    joint.mean_square.push_back(df > 0 ? std::max(explained, 0.0) / df : kMissing);
  }
  return joint;
}

std::span<double> LinearFit::residuals(std::size_t feature, Scale scale) const {
  const Row row = observations(scale).load(feature);
  linear_model().fit(row);
  return row.values;
}

ResidualPacks& LinearFit::residual_packs() const {
  if (!state_->packs)
    state_->packs.emplace(design(), moments(), observations(Scale::prepared), linear_model(),
                          between_subjects());
  return *state_->packs;
}

}  // namespace foldrank
