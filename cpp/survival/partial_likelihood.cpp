#include "survival/partial_likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/hot.hpp"
#include "numeric/dot.hpp"
#include "numeric/exponential.hpp"

namespace foldrank {
namespace {

/// Logarithms are slow, so one serves for the product of many values.
double sum_of_logs(std::span<const double> values) {
  double sum = 0;
  for (std::size_t i = 0; i < values.size();) {
    double product = values[i++];
    while (i < values.size() && product < 1e100 && product > 1e-100) product *= values[i++];
    sum += std::log(product);
  }
  return sum;
}

}  // namespace

PartialLikelihood::PartialLikelihood(const FollowUp& follow_up, Ties ties,
                                     std::span<const std::int32_t> strata)
    : Likelihood(follow_up.time.size()),
      sets_(risk_sets(follow_up, strata)),
      had_event_(follow_up.event),
      ties_(ties),
      risk_(samples()) {
  keep_those_with(risk_);
}

void PartialLikelihood::keep_those_with(std::span<const double> values) {
  order_.clear();
  strata_.clear();
  events_.clear();
  risk_sets_.clear();
  hazard_of_.assign(samples(), 0);
  observed_.assign(samples(), 0);
  const auto size_of = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  std::uint32_t opening = 0;
  std::uint32_t placed = 0;  // Those after the last event so far wait for the next to give their hazard.
  for (const RiskSets::Step& step : sets_.steps) {
    if (step.opens_stratum) {
      opening = placed = size_of(order_);
      strata_.emplace_back();
    }
    const std::uint32_t first = size_of(events_);
    for (const std::uint32_t i : std::span(sets_.order).subspan(step.begin, step.end - step.begin)) {
      if (is_missing(values[i])) continue;
      order_.push_back(i);
      if (had_event_[i] != 0) events_.push_back(i);
    }
    const std::uint32_t end = size_of(order_);
    strata_.back() = {end, size_of(events_)};
    const std::uint32_t tied = size_of(events_) - first;
    for (; tied > 0 && placed < end; ++placed) {
      const std::uint32_t i = order_[placed];
      observed_[i] = had_event_[i];
      hazard_of_[i] = 1 + 2 * first + had_event_[i];
    }
    for (std::uint32_t k = 0; k < tied; ++k) {
      risk_sets_.push_back({.staying = end - tied > opening ? end - tied : 0,
                            .end = end,
                            .share = ties_ == Ties::efron && k > 0 ? 1 - static_cast<double>(k) / tied : 1,
                            .ends_tie = k + 1 == tied});
    }
  }
  inverse_totals_.resize(events_.size());
}

/// Calls visit(event, sum of term(sample) over that event's risk set).
template <class Value, class Term, class Visit>
void PartialLikelihood::for_each_sum(Space<Value>& space, Term term, Visit visit) const {
  space.running.resize(samples() + 1);
  const std::span<Value> running = space.running;
  const std::span<const std::uint32_t> order = order_;
  std::size_t place = 0;
  for (const Stratum stratum : strata_) {
    for (Value sum{}; place < stratum.samples_end; ++place) running[place + 1] = sum += term(order[place]);
  }
  const std::span<const Event> events = risk_sets_;
  for (std::size_t e = 0; e < events.size(); ++e) {
    Value sum = running[events[e].staying] * (1 - events[e].share);
    visit(e, sum += running[events[e].end] * events[e].share);
  }
}

/// Calls visit(sample, sum of rise(event) over the risk sets that it is in, as far as it is in them).
template <class Value, class Rise, class Visit>
void PartialLikelihood::for_each_hazard(Space<Value>& space, Rise rise, Visit visit) const {
  space.hazards.resize(1 + 2 * samples());
  const std::span<Value> hazards = space.hazards;
  const std::span<const Event> events = risk_sets_;
  std::size_t first = 0;
  for (const Stratum stratum : strata_) {
    Value whole{};
    Value of_tied{};
    for (std::size_t e = stratum.events_end; e-- > first;) {
      if (events[e].ends_tie) of_tied = whole;
      const Value step = rise(e);
      hazards[1 + 2 * e] = whole += step;
      hazards[2 + 2 * e] = of_tied += step * events[e].share;
    }
    first = stratum.events_end;
  }
  const std::span<const std::uint32_t> hazard_of = hazard_of_;
  for (std::size_t i = 0; i < hazard_of.size(); ++i) visit(i, hazards[hazard_of[i]]);
}

FOLDRANK_HOT double PartialLikelihood::move_to(std::span<const double> predictor) {
  const std::span<double> risk = risk_;
  std::ranges::copy(predictor, risk.begin());
  exponentiate(risk);
  const std::span<double> inverse = inverse_totals_;
  for_each_sum(
      space_, [&](std::size_t i) { return risk[i]; }, [&](std::size_t e, double sum) { inverse[e] = sum; });
  const double log_likelihood = dot(predictor, observed_) - sum_of_logs(inverse);
  for (double& value : inverse) value = 1 / value;
  const std::span<double> weight = weight_;
  for_each_hazard(
      space_, [&](std::size_t e) { return inverse[e]; },
      [&](std::size_t i, double hazard) { weight[i] = risk[i] * hazard; });
  std::ranges::transform(observed_, weight, residual_.begin(), std::minus{});
  return log_likelihood;
}

void PartialLikelihood::expect(std::span<const double> counts, std::span<double> expected) const {
  for_each_hazard(
      space_, [&](std::size_t e) { return inverse_totals_[e] * counts[e]; },
      [&](std::size_t i, double hazard) { expected[i] = risk_[i] * hazard; });
}

FOLDRANK_HOT void PartialLikelihood::append_means(std::span<const double> column,
                                                  std::vector<double>& means) const {
  means.insert(means.end(), inverse_totals_.begin(), inverse_totals_.end());
  for_each_sum(
      space_, [&, risk = risk_.data()](std::size_t i) { return risk[i] * column[i]; },
      [added = std::span(means).last(events_.size())](std::size_t e, double sum) { added[e] *= sum; });
}

FOLDRANK_HOT void PartialLikelihood::inform(std::span<const Pack> columns, std::span<Pack> results) const {
  const std::span<const double> risk = risk_;
  const std::span<const double> weight = weight_;
  const std::span<const double> inverse = inverse_totals_;
  // There are no more events than samples, so the results have room for their means meanwhile.
  for_each_sum(
      pack_space_, [&](std::size_t i) { return columns[i] * risk[i]; },
      [&](std::size_t e, const Pack& sum) { results[e] = sum * inverse[e]; });
  for_each_hazard(
      pack_space_, [&](std::size_t e) { return results[e] * inverse[e]; },
      [&](std::size_t i, const Pack& hazard) { results[i] = columns[i] * weight[i] -= hazard * risk[i]; });
}

}  // namespace foldrank
