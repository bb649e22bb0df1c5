#include "model/residual_packs.hpp"

#include <algorithm>
#include <cmath>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostKeptCells = 4'000'000;

bool mostly_below(std::span<const double> counts, std::size_t samples) {
  const auto is_below = [&](double count) { return count < static_cast<double>(samples); };
  return 2 * std::ranges::count_if(counts, is_below) > std::ssize(counts);
}

}  // namespace

ResidualPacks::ResidualPacks(const Design& design, const GroupMeans& moments, Observations& observations,
                             LinearModel& model, BetweenSubjects* between)
    : moments_(&moments),
      observations_(&observations),
      model_(&model),
      between_(between),
      fits_all_alone_(between != nullptr || mostly_below(moments.pooled.count, model.columns().size())),
      work_(model.columns().size()),
      kept_(0, model.columns().size()) {
  if (!is_unadjusted(design)) return;
  in_group_.resize(design.group.levels.size());
  for (std::size_t j = 0; j < model.columns().size(); ++j)
    in_group_[design.group.codes[model.columns()[j]]].push_back(j);
}

FOLDRANK_HOT void ResidualPacks::subtract_group_means(std::span<const std::size_t> features, bool has_gaps) {
  const PackRows rows = fetch_rows(*observations_->plain_matrix(), features);
  const std::span<const std::size_t> columns = model_->columns();
  const std::span<Pack> residuals = work_;
  for (std::size_t level = 0; level < in_group_.size(); ++level) {
    const std::span<const std::size_t> samples = in_group_[level];
    const Pack mean = Pack::of_each(features, [&](std::size_t i) { return moments_->groups[level].mean[i]; });
    for (const std::size_t j : samples) residuals[j] = Pack::of(rows, columns[j]) -= mean;
    if (moments_->weights[level] == 1) continue;
    const double root = std::sqrt(moments_->weights[level]);
    for (const std::size_t j : samples) residuals[j] = residuals[j] * root;
  }
  if (has_gaps) std::ranges::transform(residuals, residuals.begin(), &Pack::or_zero);
}

FOLDRANK_HOT std::span<const double> ResidualPacks::fit_alone(std::size_t feature) {
  kept_rows_.resize(observations_->features());
  if (kept_rows_[feature] != nullptr) return {kept_rows_[feature], kept_.columns()};
  const Row row = observations_->load(feature);
  const double rounding = model_->fit(row).rounding;
  if (between_ != nullptr) between_->keep_means(row.values, rounding);
  const bool has_room = (kept_.rows() + 1) * kept_.columns() <= kMostKeptCells;
  const std::span<double> residuals = has_room ? kept_.append_row() : row.values;
  std::ranges::transform(row.values, residuals.begin(),
                         [](double value) { return is_missing(value) ? 0 : value; });
  if (has_room) kept_rows_[feature] = residuals.data();
  return residuals;
}

FOLDRANK_HOT std::span<Pack> ResidualPacks::of(std::span<const std::size_t> features) {
  const std::size_t samples = model_->columns().size();
  const auto is_alone = [&](std::size_t i) {
    return fits_all_alone_ || moments_->pooled.count[i] < static_cast<double>(samples);
  };
  const auto alone = static_cast<std::size_t>(std::ranges::count_if(features, is_alone));
  if (!in_group_.empty()) {
    subtract_group_means(features, alone > 0);
    return work_;
  }
  if (alone < features.size())
    model_->residualise(fetch_rows(*observations_->plain_matrix(), features), work_);
  const auto residuals = std::span(work_).first(samples);
  for (std::size_t k = 0; k < Pack::kSize && alone > 0; ++k) {
    const std::size_t feature = features[std::min(k, features.size() - 1)];
    if (!is_alone(feature)) continue;
    const std::span<const double> own = fit_alone(feature);
    fetch(own);
#pragma clang loop unroll_count(4)
    for (std::size_t j = 0; j < samples; ++j) residuals[j].set(k, own[j]);
  }
  return residuals;
}

FOLDRANK_HOT Pack along(std::span<const double> direction, std::span<const Pack> residuals) {
  return dot(direction, residuals);
}

FOLDRANK_HOT void SampleSums::add(std::span<const Pack> values, Pack weights) {
  sums_.resize(values.size());
  const std::span<Lanes> sums = sums_;
  for (std::size_t j = 0; j < values.size(); ++j) sums[j] += (values[j] * weights).folded();
}

std::vector<double> SampleSums::totals() const {
  return tabulate(sums_.size(), [&](std::size_t j) { return total(sums_[j]); });
}

}  // namespace foldrank
