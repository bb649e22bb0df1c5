#include "signature/outcome.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/tabulate.hpp"
#include "survival/partial_likelihood.hpp"

namespace foldrank {

Outcome subset(const Outcome& outcome, std::span<const std::uint32_t> samples) {
  Outcome some{.event = picked(outcome.event, samples), .patient = picked(outcome.patient, samples)};
  if (outcome.time) some.time = picked(*outcome.time, samples);
  return some;
}

FollowUp follow_up_of(const Outcome& outcome) {
  if (outcome.time) return {*outcome.time, outcome.event};
  return {tabulate(outcome.event.size(), [&](std::size_t i) { return 1 - outcome.event[i]; }), outcome.event};
}

std::unique_ptr<Likelihood> likelihood_of(const Outcome& outcome) {
  if (outcome.time) return std::make_unique<PartialLikelihood>(follow_up_of(outcome), Ties::breslow);
  return std::make_unique<LogisticLikelihood>(
      std::vector<double>(outcome.event.begin(), outcome.event.end()));
}

std::vector<double> null_residuals(const Outcome& outcome) {
  const auto likelihood = likelihood_of(outcome);
  likelihood->move_to(std::vector(outcome.event.size(), outcome.time ? 0 : log_odds_of(outcome)));
  return {likelihood->residual().begin(), likelihood->residual().end()};
}

LogisticLikelihood::LogisticLikelihood(std::vector<double> observed)
    : Likelihood(observed.size()), observed_(std::move(observed)) {}

double LogisticLikelihood::move_to(std::span<const double> predictor) {
  double log_likelihood = 0;
  for (std::size_t i = 0; i < samples(); ++i) {
    const double lesser_odds = std::exp(-std::abs(predictor[i]));
    const double greater = 1 / (1 + lesser_odds);
    const double lesser = lesser_odds * greater;
    residual_[i] = predictor[i] > 0 ? observed_[i] - 1 + lesser : observed_[i] - lesser;
    weight_[i] = lesser * greater;
    log_likelihood += observed_[i] * predictor[i] - std::max(predictor[i], 0.0) + std::log(greater);
  }
  return log_likelihood;
}

double log_odds_of(const Outcome& outcome) {
  const auto events = static_cast<double>(std::ranges::count(outcome.event, 1));
  return std::log(events / (outcome.event.size() - events));
}

}  // namespace foldrank
