#include "survival/partial_likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "numeric/dot.hpp"

namespace foldrank {
namespace {

/// Most features hardly move the hazard. For them a short series is exact to rounding, and runs in lanes.
void exponentiate(std::span<const double> values, std::span<double> results) {
  int large = 0;
  for (const double value : values) large |= std::abs(value) > 1;
  if (large != 0) {
    std::ranges::transform(values, results.begin(), [](double value) { return std::exp(value); });
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double x = values[i] / 8;
    const double x2 = x * x;
    const double x4 = x2 * x2;
    double power = (1 + x) + x2 * (1.0 / 2 + x * (1.0 / 6)) +
                   x4 * ((1.0 / 24 + x * (1.0 / 120)) + x2 * (1.0 / 720 + x * (1.0 / 5040)) +
                         x4 * (1.0 / 40320 + x * (1.0 / 362880)));
    for (int squarings = 0; squarings < 3; ++squarings) power *= power;
    results[i] = power;
  }
}

}  // namespace

PartialLikelihood::PartialLikelihood(const FollowUp& follow_up, Ties ties,
                                     std::span<const std::int32_t> strata)
    : Likelihood(follow_up.time.size()),
      sets_(risk_sets(follow_up, strata)),
      observed_(follow_up.event.begin(), follow_up.event.end()),
      risk_(samples()) {
  // A time without an event matters only through the next event, so the two steps become one.
  std::vector<RiskSets::Step> steps;
  for (const RiskSets::Step& step : sets_.steps) {
    if (step.opens_stratum || steps.back().events > 0) steps.push_back(step);
    steps.back().end = step.end;
    steps.back().events = step.events;
    for (std::uint32_t k = 0; k < step.events; ++k)
      shares_.push_back(ties == Ties::efron ? 1 - static_cast<double>(k) / step.events : 1);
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
    for (std::uint32_t k = 0; k < step.events; ++k, ++event) visit(event, staying + shares_[event] * tied);
    staying += tied;
  }
}

double PartialLikelihood::move_to(std::span<const double> predictor) {
  exponentiate(predictor, risk_);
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
      hazard_of_tied += shares_[event] * rise;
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
