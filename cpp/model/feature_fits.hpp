#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "model/between_subjects.hpp"
#include "model/effect.hpp"
#include "model/linear_model.hpp"
#include "model/observations.hpp"

namespace foldrank {

/// Every feature's least-squares fit, from one pass, kept so that any contrast can be read off.
class FeatureFits {
 public:
  /// It refers to the first two, which must outlive it. `between` gives the variances, unless it is null.
  /// `expected` says what will be asked. No feature is fitted yet.
  FeatureFits(Observations& observations, LinearModel& model, BetweenSubjects* between,
              const std::set<Contrast>& expected);

  /// Goes on to the last feature in `counts`, which says how many values each has.
  void fit_up_to(std::span<const double> counts);

  /// Once all are fitted, sets the estimate, its unscaled standard error, the variance and the degrees of
  /// freedom. If that takes another pass, the same pass serves the `expected` contrasts too.
  void answer(const Contrast& contrast, const std::set<Contrast>& expected, Effect& effect);
  /// The mean of each feature's values, where they have weights; otherwise empty.
  const std::vector<double>& averages() const { return averages_; }

 private:
  /// Contrasts, each with its list in errors_of_unkept_.
  using Wanted = std::vector<std::pair<SparseContrast, std::vector<double>*>>;

  Wanted start_lists(const std::set<Contrast>& contrasts);
  void fit_alone(std::size_t feature);
  const std::vector<double>& errors_of_unkept(const Contrast& contrast, std::set<Contrast> expected);

  Observations* observations_;
  LinearModel* model_;
  BetweenSubjects* between_;
  Solutions solutions_;
  SharedColumn variance_;  ///< These two are taken from the solutions at the first answer.
  SharedColumn df_;
  std::size_t fitted_ = 0;
  std::vector<Pack> work_;
  std::vector<double> averages_;
  /// The features whose covariance is not the model's. One that would take much more room than the feature's
  /// values is not kept. It gives its standard errors for the contrasts expected, and is worked out again for
  /// others.
  std::vector<std::pair<std::size_t, Covariance>> irregular_;
  std::vector<std::size_t> unkept_;
  std::map<Contrast, std::vector<double>> errors_of_unkept_;
  Wanted expected_;
};

}  // namespace foldrank
