#include "model/feature_fits.hpp"

#include <array>
#include <cmath>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/dot.hpp"
#include "numeric/summary.hpp"

namespace foldrank {

FeatureFits::FeatureFits(Observations& observations, LinearModel& model, BetweenSubjects* between,
                         const std::set<Contrast>& expected)
    : observations_(&observations),
      model_(&model),
      between_(between),
      solutions_(observations.features(), model.terms().units.size()),
      expected_(start_lists(expected)) {}

FOLDRANK_HOT void FeatureFits::fit_up_to(std::span<const double> counts) {
  const Matrix* plain = between_ ? nullptr : observations_->plain_matrix();
  std::array<std::size_t, Pack::kSize> complete{};
  std::size_t waiting = 0;
  for (; fitted_ < counts.size(); ++fitted_) {
    if (plain && counts[fitted_] == static_cast<double>(model_->columns().size())) {
      complete[waiting++] = fitted_;
    } else {
      fit_alone(fitted_);
    }
    if (waiting == complete.size() || (waiting > 0 && fitted_ + 1 == counts.size()))
      model_->fit_pack(*plain, std::span(complete).first(std::exchange(waiting, 0)), work_, solutions_);
  }
}

FeatureFits::Wanted FeatureFits::start_lists(const std::set<Contrast>& contrasts) {
  Wanted wanted;
  for (const Contrast& each : contrasts) {
    if (!errors_of_unkept_.contains(each))
      wanted.emplace_back(SparseContrast(each, model_->terms().units), &errors_of_unkept_[each]);
  }
  return wanted;
}

FOLDRANK_HOT void FeatureFits::fit_alone(std::size_t feature) {
  const Row row = observations_->load(feature);
  if (!row.weights.empty()) averages_.push_back(mean_of_present(row.values));
  const auto [coefficients, covariance, variance, df, rounding] = model_->fit(row);
  for (std::size_t c = 0; c < coefficients.size(); ++c) solutions_.coefficients[c][feature] = coefficients[c];
  const auto noise =
      between_ ? between_->keep_means(row.values, rounding) : BetweenSubjects::Noise{variance, df};
  solutions_.variance[feature] = noise.variance;
  solutions_.df[feature] = noise.df;
  solutions_.rounding[feature] = rounding;
  if (covariance == &model_->covariance()) return;
  if (covariance->size() <= 128 + model_->columns().size()) {
    irregular_.emplace_back(feature, *covariance);
  } else {
    unkept_.push_back(feature);
    for (const auto& [sparse, errors] : expected_) errors->push_back(sparse.unscaled_se(*covariance));
  }
}

const std::vector<double>& FeatureFits::errors_of_unkept(const Contrast& contrast,
                                                         std::set<Contrast> expected) {
  if (errors_of_unkept_.contains(contrast)) return errors_of_unkept_[contrast];
  expected.insert(contrast);
  const Wanted wanted = start_lists(expected);
  for (const std::size_t feature : unkept_) {
    const Covariance& covariance = *model_->fit(observations_->load(feature)).covariance;
    for (const auto& [sparse, errors] : wanted) errors->push_back(sparse.unscaled_se(covariance));
  }
  return errors_of_unkept_[contrast];
}

void FeatureFits::answer(const Contrast& contrast, const std::set<Contrast>& expected, Effect& effect) {
  const SparseContrast sparse(contrast, model_->terms().units);
  const double usual_se = sparse.unscaled_se(model_->covariance());
  if (variance_.size() == 0) {
    variance_ = std::move(solutions_.variance);
    df_ = std::move(solutions_.df);
  }
  effect.variance = variance_;
  effect.df = df_;
  std::vector<double> se(df_.size(), usual_se);
  if (!is_missing(usual_se)) {
    for (const auto& [feature, covariance] : irregular_) se[feature] = sparse.unscaled_se(covariance);
    const auto errors = unkept_.empty() ? std::span<const double>() : errors_of_unkept(contrast, expected);
    for (std::size_t k = 0; k < errors.size(); ++k) se[unkept_[k]] = errors[k];
  }
  std::vector<double> estimate(df_.size());
  for (std::size_t c = 0; c < contrast.size(); ++c) {
    if (contrast[c] != 0) add_multiple(estimate, contrast[c], solutions_.coefficients[c]);
  }
  const std::span<const double> rounding = solutions_.rounding;
  for (std::size_t i = 0; i < estimate.size(); ++i) {
    const double kept = std::abs(estimate[i]) <= rounding[i] * se[i] ? 0 : estimate[i];
    estimate[i] = is_missing(se[i]) ? kMissing : kept;
  }
  effect.estimate = std::move(estimate);
  effect.unscaled_se = std::move(se);
}

}  // namespace foldrank
