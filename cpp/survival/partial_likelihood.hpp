#pragma once

// Cox (1972), J R Stat Soc B 34:187; Efron (1977), J Am Stat Assoc 72:557.

#include <cstdint>
#include <span>
#include <vector>

#include "numeric/likelihood.hpp"
#include "survival/follow_up.hpp"

namespace foldrank {

/// Of events at one time, Efron lets each leave the risk set by degrees. Breslow keeps them all in it.
enum class Ties { efron, breslow };

/// Its weights are the numbers of events expected, and its residuals the martingale residuals.
class PartialLikelihood final : public Likelihood {
 public:
  PartialLikelihood(const FollowUp& follow_up, Ties ties, std::span<const std::int32_t> strata = {});

  double move_to(std::span<const double> predictor) override;
  /// For each of events(), the column's mean over those at risk, weighted by their risk.
  void append_means(std::span<const double> column, std::vector<double>& means) const override;

  /// The samples that have the event.
  std::span<const std::uint32_t> events() const { return events_; }
  /// Each sample's expected number of events, if each of events() counts for so much, or else for 1.
  void expect(std::span<const double> counts, std::span<double> expected) const;

 private:
  template <class Value, class Visit>
  void for_each_sum(Value value, Visit visit) const;

  RiskSets sets_;
  std::vector<std::uint32_t> events_;
  std::vector<double> shares_;  ///< For each event, the share of those tied with it that is still at risk.
  std::vector<double> observed_;
  std::vector<double> risk_;
  std::vector<double> inverse_totals_;  ///< One over the risk set's whole risk, for each event.
};

}  // namespace foldrank
