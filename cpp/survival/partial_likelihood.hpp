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

  void inform(std::span<const Pack> columns, std::span<Pack> results) const override;

  /// From the next move on, only the samples that have one of these values take part.
  void keep_those_with(std::span<const double> values);

  /// The samples that have the event.
  std::span<const std::uint32_t> events() const { return events_; }
  /// Each sample's expected number of events, if each of events() counts for so much.
  void expect(std::span<const double> counts, std::span<double> expected) const;

 private:
  /// Its risk set is the samples up to `staying` in the order, and a share of those from there to `end`,
  /// which have the event at the same time. A stratum's first risk set has no others, and `staying` is then
  /// 0.
  struct Event {
    std::uint32_t staying;
    std::uint32_t end;
    double share;
    bool ends_tie;
  };
  struct Stratum {
    std::uint32_t samples_end;
    std::uint32_t events_end;
  };
  template <class Value>
  struct Space {
    std::vector<Value> running;  ///< For each place in the order.
    std::vector<Value> hazards;  ///< Two for each event: of those that stay, and of those tied with it.
  };

  // A Value is one column's, or a Pack of several columns'.
  template <class Value, class Term, class Visit>
  void for_each_sum(Space<Value>& space, Term term, Visit visit) const;
  template <class Value, class Rise, class Visit>
  void for_each_hazard(Space<Value>& space, Rise rise, Visit visit) const;

  RiskSets sets_;
  std::vector<std::uint8_t> had_event_;
  Ties ties_;
  /// These describe the samples that take part.
  std::vector<std::uint32_t> order_;
  std::vector<Stratum> strata_;
  std::vector<std::uint32_t> events_;
  std::vector<Event> risk_sets_;
  std::vector<std::uint32_t> hazard_of_;  ///< For each sample, its place among the hazards. The first is 0.
  std::vector<double> observed_;

  std::vector<double> risk_;
  std::vector<double> inverse_totals_;  ///< One over the risk set's whole risk, for each event.
  mutable Space<double> space_;
  mutable Space<Pack> pack_space_;
};

}  // namespace foldrank
