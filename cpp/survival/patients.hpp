#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/design.hpp"
#include "survival/follow_up.hpp"

namespace foldrank {

/// Time to event, and what to adjust it for. A sample that lacks its time, a term or its stratum takes no
/// part.
struct SurvivalDesign {
  FollowUp follow_up;
  std::vector<Factor> factors = {};
  std::vector<Covariate> covariates = {};
  std::optional<Factor> strata = std::nullopt;  ///< Each has its own baseline hazard.
  std::optional<Factor> subject = std::nullopt;
};

/// Of a design that has follow-up.
SurvivalDesign survival_design(const Design& design);

/// A design with one record for each patient. A patient has the event only once, however many samples were
/// taken, so the samples of a subject that share their follow-up and stratum are averaged.
struct Patients {
  std::vector<std::vector<std::uint32_t>> samples;
  FollowUp follow_up;
  std::vector<std::int32_t> strata;
  std::vector<double> terms;  ///< Centred columns, one after another.
};

Patients patients_of(const SurvivalDesign& design);

/// The mean of each patient's values, of those that are present.
std::vector<double> patient_means(const Patients& patients, std::span<const double> values);

/// Appends values less their mean. Equal values give exact zeros, and so do missing ones.
void append_centred(std::vector<double>& columns, std::span<const double> values);

}  // namespace foldrank
