#include "survival/cox.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/distributions.hpp"
#include "numeric/dot.hpp"
#include "numeric/least_squares.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "survival/kaplan_meier.hpp"

namespace foldrank {
namespace {

/// For each event, the share of the patients kept who had it earlier, less the mean of that.
std::vector<double> event_clock(const FollowUp& follow_up, std::span<const std::uint32_t> kept,
                                std::span<const std::uint32_t> events) {
  const SurvivalCurve curve = kaplan_meier(subset(follow_up, kept));
  std::vector<double> clock;
  append_centred(clock, tabulate(events.size(), [&](std::size_t k) {
                   return 1 - curve_at(curve, curve.survival, std::nextafter(follow_up.time[events[k]], -1));
                 }));
  return clock;
}

/// The likelihood must stand at the fit of `columns`. The test adds the last column times the clock as a
/// term.
HazardsCheck test_drift(const PartialLikelihood& likelihood, std::span<const double> clock,
                        std::span<const double> columns) {
  const std::size_t samples = likelihood.samples();
  const std::size_t count = columns.size() / samples;
  const auto column = [&](std::size_t k) { return columns.subspan(k * samples, samples); };
  const auto events = likelihood.events();
  std::vector<std::vector<double>> means(count);
  for (std::size_t k = 0; k < count; ++k) likelihood.append_means(column(k), means[k]);

  // The information between column k and every column, with each event weighted by a power of its clock.
  const auto information = [&](std::size_t k, int power) {
    std::vector<double> by_event =
        tabulate(events.size(), [&](std::size_t e) { return std::pow(clock[e], power); });
    std::vector<double> by_sample(samples);
    likelihood.expect(by_event, by_sample);
    for (std::size_t i = 0; i < samples; ++i) by_sample[i] *= column(k)[i];
    for (std::size_t e = 0; e < events.size(); ++e) by_event[e] *= means[k][e];
    return tabulate(count,
                    [&](std::size_t j) { return dot(by_sample, column(j)) - dot(by_event, means[j]); });
  };
  std::vector<double> fitted;
  for (std::size_t k = 0; k < count; ++k) std::ranges::copy(information(k, 0), std::back_inserter(fitted));
  const std::size_t last = count - 1;
  const std::vector<double> shared = information(last, 1);
  const double left = information(last, 2)[last] - dot(shared, least_squares(fitted, shared));
  double score = 0;
  for (std::size_t e = 0; e < events.size(); ++e)
    score += clock[e] * (column(last)[events[e]] - means[last][e]);
  if (!(left > 1e-10 * fitted.back())) return {};
  const double z = score / std::sqrt(left);
  return {.z = z, .p = t_two_sided_p(z, HUGE_VAL)};
}

}  // namespace

Ratio ratio_of(const Regression& regression) {
  if (is_missing(regression.error))
    return {.state = regression.aliased ? FitState::aliased : FitState::diverged};
  static const double kErrors = normal_quantile(0.975);
  const double estimate = regression.coefficients.back();
  const double z = estimate / regression.error;
  return {.state = FitState::converged,
          .log_ratio = estimate,
          .error = regression.error,
          .ratio = std::exp(estimate),
          .low = std::exp(estimate - kErrors * regression.error),
          .high = std::exp(estimate + kErrors * regression.error),
          .z = z,
          .p = t_two_sided_p(z, HUGE_VAL)};
}

CoxModel::CoxModel(Patients patients)
    : patients_(std::move(patients)),
      likelihood_(patients_.follow_up, Ties::efron, patients_.strata),
      at_start_(likelihood_) {
  if (likelihood_.events().empty()) return;
  const std::size_t terms = patients_.terms.size() / likelihood_.samples();
  start_ = maximiser_.fit(likelihood_, patients_.terms, std::vector<double>(terms)).coefficients;
  reached_at_start_ = maximiser_.move(at_start_, patients_.terms, start_);
  start_.push_back(0);
  columns_ = patients_.terms;
}

Ratio CoxModel::fit(std::span<const double> values) {
  if (start_.empty()) return {};
  const std::vector<double> means = patient_means(patients_, values);
  const bool has_gaps = count_present(means) < means.size();
  if (std::exchange(had_gaps_, has_gaps) || has_gaps) likelihood_.keep_those_with(means);
  if (likelihood_.events().empty()) return {};
  columns_.resize(patients_.terms.size());
  append_centred(columns_, means);
  const Standing shared{at_start_, reached_at_start_};
  return ratio_of(maximiser_.fit(likelihood_, columns_, start_, has_gaps ? nullptr : &shared));
}

HazardsCheck CoxModel::check_hazards(std::span<const double> values) {
  if (fit(values).state != FitState::converged) return {};
  const auto kept = followed_with(patients_.follow_up, patient_means(patients_, values));
  return test_drift(likelihood_, event_clock(patients_.follow_up, kept, likelihood_.events()), columns_);
}

std::vector<double> excess_events(const SurvivalDesign& design) {
  const Patients patients = patients_of(design);
  std::vector<double> excess(design.follow_up.time.size(), kMissing);
  if (patients.samples.empty()) return excess;
  PartialLikelihood likelihood(patients.follow_up, Ties::efron, patients.strata);
  Maximiser().fit(likelihood, patients.terms,
                  std::vector<double>(patients.terms.size() / likelihood.samples()));
  for (std::size_t k = 0; k < patients.samples.size(); ++k) {
    for (const std::uint32_t i : patients.samples[k]) excess[i] = likelihood.residual()[k];
  }
  return excess;
}

}  // namespace foldrank
