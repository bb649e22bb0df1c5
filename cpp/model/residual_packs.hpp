#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/between_subjects.hpp"
#include "model/group_effect.hpp"
#include "model/linear_model.hpp"
#include "model/observations.hpp"
#include "numeric/pack.hpp"

namespace foldrank {

/// A fit's whitened residuals, several features at a time, for work that reads them all. Those that need a
/// fit of their own are kept as far as there is room, since each question reads them again.
class ResidualPacks {
 public:
  /// It refers to all but the design. The observations must be the matrix's own values. Unless `between` is
  /// null, residuals are their subjects' means.
  ResidualPacks(const Design& design, const GroupMeans& moments, Observations& observations,
                LinearModel& model, BetweenSubjects* between);

  /// Of at most a Pack of features: one for each sample that takes part, with 0 where the value is missing.
  /// Lanes beyond the features hold finite values. They last until the next call, and may be changed.
  std::span<Pack> of(std::span<const std::size_t> features);

 private:
  void subtract_group_means(std::span<const std::size_t> features, bool has_gaps);
  std::span<const double> fit_alone(std::size_t feature);

  const GroupMeans* moments_;
  Observations* observations_;
  LinearModel* model_;
  BetweenSubjects* between_;
  /// For each group, where its samples lie among all. Empty unless the groups' means are the whole fit.
  std::vector<std::vector<std::size_t>> in_group_;
  /// Where most features need a fit of their own, the rest would seldom fill a Pack.
  bool fits_all_alone_;
  std::vector<Pack> work_;
  Matrix kept_;
  std::vector<const double*> kept_rows_;  ///< By feature, once any is kept.
};

/// Each feature's residuals, weighted by sample and added up.
Pack along(std::span<const double> direction, std::span<const Pack> residuals);

/// For each sample, a weighted sum over features.
class SampleSums {
 public:
  void add(std::span<const Pack> values, Pack weights);
  std::vector<double> totals() const;

 private:
  std::vector<Lanes> sums_;
};

}  // namespace foldrank
