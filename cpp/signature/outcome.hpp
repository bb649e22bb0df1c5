#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "numeric/likelihood.hpp"
#include "survival/follow_up.hpp"

namespace foldrank {

/// What a signature is to predict, for each sample: its group, or its time to an event. None is missing.
struct Outcome {
  std::vector<std::uint8_t> event;  ///< 1 for the event, or for group B.
  std::optional<std::vector<double>> time = std::nullopt;
  std::vector<std::uint32_t> patient = {};  ///< Numbered from 0.
};

Outcome subset(const Outcome& outcome, std::span<const std::uint32_t> samples);

/// Two groups become follow-up in which all of B has the event first. Its concordance is then the AUC.
FollowUp follow_up_of(const Outcome& outcome);

/// Logistic for groups. Cox's for times, with Breslow's ties, as glmnet has them.
std::unique_ptr<Likelihood> likelihood_of(const Outcome& outcome);

/// Observed less expected when nothing is known of any sample. They sum to 0.
std::vector<double> null_residuals(const Outcome& outcome);

class LogisticLikelihood final : public Likelihood {
 public:
  /// Each from 0 to 1.
  explicit LogisticLikelihood(std::vector<double> observed);
  double move_to(std::span<const double> predictor) override;

 private:
  std::vector<double> observed_;
};

/// The share of samples with the event, on the log-odds scale.
double log_odds_of(const Outcome& outcome);

}  // namespace foldrank
