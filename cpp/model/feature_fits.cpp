#include "model/feature_fits.hpp"

#include <cmath>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {

FeatureFits::FeatureFits(Observations& observations, LinearModel& model, BetweenSubjects* between)
    : observations_(&observations), model_(&model) {
  const std::size_t features = observations.features();
  const std::size_t most_kept = 128 + model.columns().size();
  coefficients_.reserve(features * model.terms().units.size());
  for (auto* column : {&variance_, &df_, &rounding_}) column->reserve(features);
  for (std::size_t feature = 0; feature < features; ++feature) {
    const Row row = observations.load(feature);
    if (!row.weights.empty()) averages_.push_back(mean(present_values(row.values)));
    const auto [coefficients, covariance, variance, df, rounding] = model.fit(row);
    coefficients_.insert(coefficients_.end(), coefficients.begin(), coefficients.end());
    const auto noise = between ? between->keep_means(row.values) : BetweenSubjects::Noise{variance, df};
    variance_.push_back(noise.variance);
    df_.push_back(noise.df);
    rounding_.push_back(rounding);
    if (covariance == &model.covariance()) continue;
    if (covariance->size() <= most_kept) {
      irregular_.emplace_back(feature, *covariance);
    } else {
      unkept_.push_back(feature);
    }
  }
}

const std::vector<double>& FeatureFits::errors_of_unkept(const Contrast& contrast,
                                                         std::set<Contrast> expected) {
  if (errors_of_unkept_.contains(contrast)) return errors_of_unkept_[contrast];
  expected.insert(contrast);
  std::vector<std::pair<SparseContrast, std::vector<double>*>> wanted;
  for (const Contrast& each : expected) {
    if (!errors_of_unkept_.contains(each))
      wanted.emplace_back(SparseContrast(each, model_->terms().units), &errors_of_unkept_[each]);
  }
  for (const std::size_t feature : unkept_) {
    const Covariance& covariance = *model_->fit(observations_->load(feature)).covariance;
    for (const auto& [sparse, errors] : wanted) errors->push_back(sparse.unscaled_se(covariance));
  }
  return errors_of_unkept_[contrast];
}

void FeatureFits::answer(const Contrast& contrast, const std::set<Contrast>& expected, Effect& effect) {
  const SparseContrast sparse(contrast, model_->terms().units);
  const double usual_se = sparse.unscaled_se(model_->covariance());
  effect.variance = variance_;
  effect.df = df_;
  effect.unscaled_se.assign(df_.size(), usual_se);
  if (!is_missing(usual_se)) {
    for (const auto& [feature, covariance] : irregular_)
      effect.unscaled_se[feature] = sparse.unscaled_se(covariance);
    const auto errors = unkept_.empty() ? std::span<const double>() : errors_of_unkept(contrast, expected);
    for (std::size_t k = 0; k < errors.size(); ++k) effect.unscaled_se[unkept_[k]] = errors[k];
  }
  effect.estimate = tabulate(df_.size(), [&](std::size_t i) {
    if (is_missing(effect.unscaled_se[i])) return kMissing;
    const double estimate = sparse.of(std::span(coefficients_).subspan(i * contrast.size()));
    return std::abs(estimate) <= rounding_[i] * effect.unscaled_se[i] ? 0 : estimate;
  });
}

}  // namespace foldrank
