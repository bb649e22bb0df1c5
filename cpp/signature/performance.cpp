#include "signature/performance.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "numeric/distributions.hpp"
#include "numeric/summary.hpp"
#include "survival/concordance.hpp"

namespace foldrank {
namespace {

double variance_factor(ScoreOrigin origin) { return origin == ScoreOrigin::held_out ? kHeldOutVariance : 1; }

/// The patients with the event, or in the smaller group. A share of so many has the largest variance that an
/// AUC can have (Birnbaum and Klose 1957).
double fewest_patients(const Outcome& outcome) {
  std::set<std::uint32_t> with;
  std::set<std::uint32_t> without;
  for (std::size_t i = 0; i < outcome.event.size(); ++i)
    (outcome.event[i] != 0 ? with : without).insert(outcome.patient[i]);
  return outcome.time ? with.size() : std::min(with.size(), without.size());
}

Patients patients_with(const Outcome& outcome, std::vector<Factor> factors,
                       std::vector<Covariate> covariates) {
  const Factor subject{.name = {}, .levels = {}, .codes = {outcome.patient.begin(), outcome.patient.end()}};
  return patients_of({.follow_up = follow_up_of(outcome),
                      .factors = std::move(factors),
                      .covariates = std::move(covariates),
                      .subject = subject});
}

Ratio logistic_ratio(const Patients& everyone, std::span<const double> scores) {
  const std::vector<std::uint8_t>& event = everyone.follow_up.event;
  if (std::ranges::count(event, 1) == 0) return {};
  LogisticLikelihood likelihood({event.begin(), event.end()});
  std::vector<double> columns(event.size(), 1);
  columns.insert(columns.end(), everyone.terms.begin(), everyone.terms.end());
  append_centred(columns, patient_means(everyone, scores));
  return ratio_of(Maximiser().fit(likelihood, columns, std::vector<double>(columns.size() / event.size())));
}

}  // namespace

std::pair<double, double> wilson_interval(double share, double trials) {
  const double z = normal_quantile(0.975);
  const double pull = z * z / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double margin = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return {std::clamp(centre - margin, 0.0, share), std::clamp(centre + margin, share, 1.0)};
}

// The interval is that of a share of as many trials as give the same variance. It stays within 0 and 1, and
// keeps its width where the scores happen to separate a few samples completely.
Discrimination discrimination(const Outcome& outcome, const std::vector<std::vector<double>>& repeats,
                              ScoreOrigin origin) {
  std::vector<double> values;
  std::vector<double> variances;
  for (const std::vector<double>& scores : repeats) {
    const auto [value, error] = concordance(follow_up_of(outcome), scores, outcome.patient);
    values.push_back(value);
    variances.push_back(error * error);
  }
  const double value = mean(values);
  const double fewest = fewest_patients(outcome);
  if (is_missing(value) || fewest < 2) return {.value = value};
  const double variance = mean(variances) * fewest / (fewest - 1);
  // Few pairs out of order say little of the variance, so toward 0 and 1 the trials fall to the patients.
  const double most = fewest * (1 + 12 * value * (1 - value));
  const double trials = variance > 1e-20 ? std::min(value * (1 - value) / variance, most) : fewest;
  const auto [low, high] = wilson_interval(value, trials / variance_factor(origin));
  const auto typical =
      std::ranges::min_element(values, {}, [&](double one) { return std::abs(one - value); });
  return {.value = value,
          .low = low,
          .high = high,
          .typical = static_cast<std::size_t>(typical - values.begin())};
}

Ratio adjusted_ratio(const Outcome& outcome, std::span<const double> scores, ScoreOrigin origin,
                     std::vector<Factor> factors, std::vector<Covariate> covariates) {
  Patients patients = patients_with(outcome, std::move(factors), std::move(covariates));
  const Ratio ratio =
      outcome.time ? CoxModel(std::move(patients)).fit(scores) : logistic_ratio(patients, scores);
  if (ratio.state != FitState::converged) return ratio;
  return ratio_of(
      {.coefficients = {ratio.log_ratio}, .error = ratio.error * std::sqrt(variance_factor(origin))});
}

SurvivalByGroup risk_groups(const Outcome& outcome, std::span<const double> scores, ScoreOrigin origin) {
  const Patients patients = patients_with(outcome, {}, {});
  const Split halves = split_evenly(patient_means(patients, scores), 2);
  SurvivalByGroup groups = survival_by_group(patients.follow_up, halves.group, 2);
  if (origin == ScoreOrigin::held_out) groups.log_rank = {};
  return groups;
}

}  // namespace foldrank
