#include "model/voom.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

Terms independent_terms(Design design) {
  design.subject.reset();
  return terms_of(design);
}

/// log2(count + 0.5) for the whole counts that most cells hold.
const std::vector<double>& usual_logs() {
  constexpr std::size_t kUsualCounts = 1U << 14U;
  static const std::vector<double> logs =
      tabulate(kUsualCounts, [](std::size_t count) { return std::log2(static_cast<double>(count) + 0.5); });
  return logs;
}

}  // namespace

Voom::Voom(const Matrix& matrix, std::span<const double> library_sizes, const Design& design)
    : matrix_(&matrix),
      scale_(matrix, library_sizes),
      model_(independent_terms(design)),
      row_(matrix.columns()) {
  std::vector<double> sizes;
  for (const std::size_t column : model_.columns()) {
    sizes.push_back(library_sizes[column]);
    log_millions_.push_back(std::log2((library_sizes[column] + 1) / 1e6));
  }
  if (const auto depth = common_depth(design.group, library_sizes)) {
    equal_depth_.emplace(sizes, *depth);
    correct_sizes(sizes);
    equal_depth_.emplace(std::move(sizes), *depth);
    groups_.resize(design.group.levels.size());
    for (std::size_t i = 0; i < model_.columns().size(); ++i)
      groups_[design.group.codes[model_.columns()[i]]].push_back(i);
    dispersion_ = typical_dispersion();
    return;
  }
  const double usual_size = mean(log_millions_);
  std::vector<double> values(log_millions_.size());
  std::vector<double> log_counts;
  std::vector<double> root_sds;
  for (std::size_t feature = 0; feature < matrix.rows(); ++feature) {
    if (!load_log_cpm(feature, values)) continue;
    log_counts.push_back(mean_of_present(values) + usual_size);
    root_sds.push_back(std::sqrt(std::sqrt(model_.fit({values}).variance)));
  }
  trend_ = GriddedPolyline(lowess(log_counts, root_sds, 0.5, 3));
}

void Voom::load_counts(std::size_t feature, std::span<double> counts) const {
  const std::span<double> row = counts.size() == row_.size() ? counts : row_;
  scale_.counts_of(matrix_->row(feature), row);
  if (row.size() > counts.size())
    std::ranges::transform(model_.columns(), counts.begin(), [&](std::size_t column) { return row[column]; });
}

bool Voom::load_log_cpm(std::size_t feature, std::span<double> values) const {
  const std::span<const double> logs = usual_logs();
  load_counts(feature, values);
  bool counted = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double count = values[i];
    counted |= count > 0;
    const bool is_usual =
        count >= 0 && count < static_cast<double>(logs.size()) && count == std::floor(count);
    values[i] =
        (is_usual ? logs[static_cast<std::size_t>(count)] : std::log2(count + 0.5)) - log_millions_[i];
  }
  return counted;
}

double Voom::load_equalised(std::size_t feature, std::span<double> values) const {
  const EqualDepth& scale = equal_depth_.value();
  load_counts(feature, values);
  const double rate = scale.rate(values);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = scale.value(values[i], i);
  return rate;
}

double Voom::leading_rate(std::size_t feature) const {
  std::vector<double> all(model_.columns().size());
  load_counts(feature, all);
  std::vector<double> counts(all.size());
  std::vector<double> rates;
  for (const std::vector<std::size_t>& group : groups_) {
    std::ranges::fill(counts, kMissing);
    for (const std::size_t i : group) counts[i] = all[i];
    const double rate = equal_depth_.value().rate(counts);
    if (!is_missing(rate)) rates.push_back(rate);
  }
  std::ranges::sort(rates, std::greater{});
  return mean(std::span(rates).first(std::min<std::size_t>(2, rates.size())));
}

/// Harmonic numbers flatten at low counts, so each feature's are stretched by their slope, which restores its
/// fold change and alters no t. The slope is that of the two highest groups, so that no pair's change is
/// overstated.
void Voom::load_stretched(std::size_t feature, std::span<double> values, std::span<double> weights) const {
  const EqualDepth& scale = equal_depth_.value();
  const double rate = load_equalised(feature, values);
  std::ranges::fill(weights, 1);
  if (!(rate > 0)) return;
  const double slope = scale.slope(leading_rate(feature));
  const double centre = mean_of_present(values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = centre + (values[i] - centre) / slope;
    weights[i] = scale.weight(rate, dispersion_, i) * slope * slope;
  }
}

std::vector<std::size_t> Voom::well_counted() const {
  std::vector<double> values(log_millions_.size());
  std::vector<double> rates;
  rates.reserve(matrix_->rows());
  for (std::size_t feature = 0; feature < matrix_->rows(); ++feature)
    rates.push_back(load_equalised(feature, values));
  const double least = quantile(present_values(rates), 0.75);
  std::vector<std::size_t> features;
  for (std::size_t feature = 0; feature < rates.size(); ++feature) {
    if (rates[feature] >= least) features.push_back(feature);
  }
  return features;
}

/// TMM leaves out counts of 0, and so overstates a shallow library. Well-counted features have none.
void Voom::correct_sizes(std::vector<double>& sizes) const {
  std::vector<double> values(sizes.size());
  std::vector<std::vector<double>> distances(sizes.size());
  for (const std::size_t feature : well_counted()) {
    load_equalised(feature, values);
    const double centre = mean(values);
    if (is_missing(centre)) continue;
    for (std::size_t i = 0; i < values.size(); ++i) distances[i].push_back(values[i] - centre);
  }
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (!distances[i].empty()) sizes[i] *= std::exp2(trimmed_mean(distances[i], 0.1));
  }
}

/// The median, over well-counted features, of the variance that counting does not explain.
double Voom::typical_dispersion() {
  constexpr double kLeast = 0.001;
  std::vector<double> values(log_millions_.size());
  std::vector<double> excesses;
  for (const std::size_t feature : well_counted()) {
    const double rate = load_equalised(feature, values);
    const double variance = model_.fit({values}).variance * std::numbers::ln2 * std::numbers::ln2;
    excesses.push_back(variance - equal_depth_.value().counting_variance(rate));
  }
  return std::max(kLeast, median(present_values(excesses)));
}

void Voom::load(std::size_t feature, std::span<double> values, std::span<double> weights) {
  if (equal_depth_) {
    load_stretched(feature, values, weights);
    return;
  }
  load_log_cpm(feature, values);
  const std::span<double> residuals = weights;
  std::ranges::copy(values, residuals.begin());
  model_.fit({residuals});
  model_.unwhiten(residuals);
  bool usable = true;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double root_sd = trend_.at(values[i] - residuals[i] + log_millions_[i]);
    weights[i] = 1 / (root_sd * root_sd * root_sd * root_sd);
    usable &= std::isfinite(weights[i]) || is_missing(values[i]);
  }
  // Without replicates there is no trend, and without any scatter it lies at 0.
  if (!usable) std::ranges::fill(weights, 1);
}

}  // namespace foldrank
