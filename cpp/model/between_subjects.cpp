#include "model/between_subjects.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/missing.hpp"
#include "numeric/distributions.hpp"
#include "numeric/memo.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// Of the ratio's logarithm. At 0.15, one null study in four with three patients a side has a false
/// discovery.
constexpr double kPlainExcess = 0.1;

double df_within_subjects(Design design) {
  design.batches.push_back(*std::exchange(design.subject, std::nullopt));
  return LinearModel(terms_of(design)).residual_df();
}

}  // namespace

BetweenSubjects::BetweenSubjects(Design design, const LinearModel& model)
    : subjects_(model.terms().blocks), df_(model.residual_df() - df_within_subjects(std::move(design))) {}

BetweenSubjects::Noise BetweenSubjects::keep_means(std::span<double> residuals, double rounding) {
  sums_.assign(subjects_.count, 0);
  counts_.assign(subjects_.count, 0);
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    if (is_missing(residuals[i])) continue;
    sums_[subjects_.of_sample[i]] += residuals[i];
    ++counts_[subjects_.of_sample[i]];
  }
  double squares = 0;
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    if (is_missing(residuals[i])) continue;
    residuals[i] = sums_[subjects_.of_sample[i]] / counts_[subjects_.of_sample[i]];
    squares += residuals[i] * residuals[i];
  }
  if (squares <= rounding * rounding) {
    squares = 0;
    std::ranges::replace_if(residuals, std::not_fn(is_missing), 0);
  }
  const double df = std::max(0.0, df_ - static_cast<double>(std::ranges::count(counts_, 0)));
  return {df > 0 ? squares / df : kMissing, df};
}

bool correlation_varies(Observations& observations, const Design& design, LinearModel& model) {
  BetweenSubjects between(design, model);
  Memo bias([](double df) { return digamma(df / 2) - std::log(df / 2); });
  Memo sampling([](double df) { return trigamma(df / 2); });
  std::vector<double> logs;
  std::vector<double> expected;
  bool has_subjects = false;
  for (std::size_t feature = 0; feature < observations.features(); ++feature) {
    const Row row = observations.load(feature);
    const Solution whole = model.fit(row);
    const auto [variance, df] = between.keep_means(row.values, whole.rounding);
    const double within_df = whole.df - df;
    const double within = (whole.variance * whole.df - variance * df) / within_df;
    has_subjects = has_subjects || variance > 0;
    const bool has_both = variance > 0 && within_df > 0 && within > 1e-12 * variance;
    if (!has_both) continue;
    logs.push_back(std::log(variance / within) - bias(df) + bias(within_df));
    expected.push_back(sampling(df) + sampling(within_df));
  }
  // Repeats that are exact copies say nothing of the variance at all.
  return has_subjects && !(variance(logs) - mean(expected) <= kPlainExcess);
}

}  // namespace foldrank
