#include "survival/patients.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

bool takes_part(const SurvivalDesign& design, std::size_t i) {
  return !is_missing(design.follow_up.time[i]) && (!design.strata || design.strata->codes[i] >= 0) &&
         std::ranges::all_of(design.factors, [&](const Factor& f) { return f.codes[i] >= 0; }) &&
         std::ranges::none_of(design.covariates, [&](const Covariate& c) { return is_missing(c.values[i]); });
}

}  // namespace

SurvivalDesign survival_design(const Design& design) {
  FollowUp follow_up = design.follow_up.value();
  for (std::size_t i = 0; i < follow_up.time.size(); ++i) {
    if (design.group.codes[i] < 0) follow_up.time[i] = kMissing;
  }
  return {std::move(follow_up), design.batches, design.covariates, design.strata, design.subject};
}

Patients patients_of(const SurvivalDesign& design) {
  const auto& [time, event] = design.follow_up;
  Patients patients;
  std::map<std::tuple<std::int32_t, double, std::uint8_t, std::int32_t>, std::size_t> known;
  for (std::uint32_t i = 0; i < time.size(); ++i) {
    if (!takes_part(design, i)) continue;
    const std::int32_t subject = design.subject ? design.subject->codes[i] : -1;
    const std::int32_t stratum = design.strata ? design.strata->codes[i] : 0;
    std::size_t patient = patients.samples.size();
    if (subject >= 0)
      patient = known.try_emplace({subject, time[i], event[i], stratum}, patient).first->second;
    if (patient == patients.samples.size()) {
      patients.samples.emplace_back();
      patients.follow_up.time.push_back(time[i]);
      patients.follow_up.event.push_back(event[i]);
      patients.strata.push_back(stratum);
    }
    patients.samples[patient].push_back(i);
  }
  const auto add_term = [&](const std::vector<double>& values) {
    append_centred(patients.terms, patient_means(patients, values));
  };
  for (const Factor& factor : design.factors) {
    for (std::int32_t level = 1; level < std::ssize(factor.levels); ++level)
      add_term(tabulate(time.size(), [&](std::size_t i) { return factor.codes[i] == level; }));
  }
  for (const Covariate& covariate : design.covariates) add_term(covariate.values);
  return patients;
}

std::vector<double> patient_means(const Patients& patients, std::span<const double> values) {
  return tabulate(patients.samples.size(), [&](std::size_t patient) {
    if (patients.samples[patient].size() == 1) return values[patients.samples[patient][0]];
    double total = 0;
    double count = 0;
    for (const std::uint32_t i : patients.samples[patient]) {
      if (is_missing(values[i])) continue;
      total += values[i];
      ++count;
    }
    return total / count;
  });
}

void append_centred(std::vector<double>& columns, std::span<const double> values) {
  const std::size_t first = columns.size();
  columns.insert(columns.end(), values.begin(), values.end());
  const auto added = std::span(columns).subspan(first);
  const auto present = std::ranges::find_if_not(values, is_missing);
  const double origin = present == values.end() ? 0 : *present;
  for (double& value : added) value -= origin;
  const double centre = mean_of_present(added);
  for (double& value : added) {
    const double centred = value - centre;
    value = is_missing(centred) ? 0 : centred;
  }
}

}  // namespace foldrank
