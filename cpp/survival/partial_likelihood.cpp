#include "survival/partial_likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "numeric/dot.hpp"

namespace foldrank {

PartialLikelihood::PartialLikelihood(const FollowUp& follow_up, Ties ties,
                                     std::span<const std::int32_t> strata)
    : Likelihood(follow_up.time.size()),
      ties_(ties),
      sets_(risk_sets(follow_up, strata)),
      observed_(follow_up.event.begin(), follow_up.event.end()),
      risk_(samples()) {
  // A time without an event matters only through the next event, so the two steps become one.
  std::vector<RiskSets::Step> steps;
  for (const RiskSets::Step& step : sets_.steps) {
    if (step.opens_stratum || steps.back().events > 0) steps.push_back(step);
    steps.back().end = step.end;
    steps.back().events = step.events;
  }
  sets_.steps = std::move(steps);
  for (const std::uint32_t sample : sets_.order) {
    if (follow_up.event[sample] != 0) events_.push_back(sample);
  }
  inverse_totals_.resize(events_.size());
}

/// Calls visit(event, sum of value(sample) over that event's risk set).
template <class Value, class Visit>
void PartialLikelihood::for_each_sum(Value value, Visit visit) const {
  double staying = 0;
  std::size_t event = 0;
  for (const RiskSets::Step& step : sets_.steps) {
    if (step.opens_stratum) staying = 0;
    double tied = 0;
    std::uint32_t place = step.begin;
    for (; place < step.end - step.events; ++place) staying += value(sets_.order[place]);
    for (; place < step.end; ++place) tied += value(sets_.order[place]);
    for (std::uint32_t k = 0; k < step.events; ++k)
      visit(event++, staying + (1 - gone(k, step.events)) * tied);
    staying += tied;
  }
}

double PartialLikelihood::move_to(std::span<const double> predictor) {
  for (std::size_t i = 0; i < samples(); ++i) risk_[i] = predictor[i] == 0 ? 1 : std::exp(predictor[i]);
  double log_likelihood = dot(predictor, observed_);
  double product = 1;  // Logarithms are slow, so one serves for many events.
  for_each_sum([&](std::uint32_t i) { return risk_[i]; },
               [&](std::size_t event, double total) {
                 inverse_totals_[event] = 1 / total;
                 product *= total;
                 if (product > 1e100 || product < 1e-100) {
                   log_likelihood -= std::log(product);
                   product = 1;
                 }
               });
  expect({}, weight_);
  for (std::size_t i = 0; i < samples(); ++i) residual_[i] = observed_[i] - weight_[i];
  return log_likelihood - std::log(product);
}

void PartialLikelihood::expect(std::span<const double> counts, std::span<double> expected) const {
  double hazard = 0;
  std::size_t event = events_.size();
  for (const RiskSets::Step& step : std::views::reverse(sets_.steps)) {
    double hazard_of_tied = hazard;
    for (std::uint32_t k = step.events; k-- > 0;) {
      --event;
      const double rise = inverse_totals_[event] * (counts.empty() ? 1 : counts[event]);
      hazard += rise;
      hazard_of_tied += (1 - gone(k, step.events)) * rise;
    }
    for (std::uint32_t place = step.begin; place < step.end; ++place) {
      const std::uint32_t i = sets_.order[place];
      expected[i] = risk_[i] * (place < step.end - step.events ? hazard : hazard_of_tied);
    }
    if (step.opens_stratum) hazard = 0;
  }
}

void PartialLikelihood::append_means(std::span<const double> column, std::vector<double>& means) const {
  const std::size_t first = means.size();
  means.resize(first + events_.size());
  for_each_sum([&](std::uint32_t i) { return risk_[i] * column[i]; },
               [&](std::size_t event, double sum) { means[first + event] = sum * inverse_totals_[event]; });
}

}  // namespace foldrank
