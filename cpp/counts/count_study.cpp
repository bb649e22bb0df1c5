#include "counts/count_study.hpp"

#include <algorithm>
#include <utility>

#include "counts/count_units.hpp"
#include "model/linear_model.hpp"
#include "prepare/log_cpm.hpp"

namespace foldrank {
namespace {

/// The counts are held a second time, at four bytes each.
constexpr std::size_t kMostCells = 50'000'000;

}  // namespace

Steps<CountStudy> CountStudy::of(const Model& model) {
  CountUnits units = count_units(model).value();
  CountStudy study;
  const std::size_t samples = units.design.group.codes.size();
  study.weights_ = std::exchange(units.design.weights, std::nullopt).value_or(std::vector<double>());
  study.full_ = terms_of(units.design);
  study.reduced_ = terms_without(units.design, units.question);
  const LinearModel linear(study.full_);
  study.residual_df_ = linear.residual_df();
  if (!is_joint(model.question())) study.contrast_ = linear.influences(units.question.contrasts.front());

  const std::vector<double>& sizes = model.fit().library_sizes();
  const auto columns = columns_with_level({"", {}, units.of_column});
  study.sizes_.resize(samples);
  for (const std::size_t column : columns) study.sizes_[units.of_column[column]] += sizes[column];
  const LogCpm scale(model.matrix(), sizes);
  const std::size_t features = model.matrix().rows();
  study.counts_.resize(features * samples);
  std::vector<double> row(model.matrix().columns());
  for (std::size_t i = 0; i < features; ++i) {
    if (study.ends_step(i)) co_yield share_done(i, features);
    scale.counts_of(model.matrix().row(i), row);
    for (const std::size_t column : columns)
      study.counts_[i * samples + units.of_column[column]] += static_cast<float>(row[column]);
  }
  co_return study;
}

bool CountStudy::load(std::size_t feature, std::vector<double>& counts) const {
  const auto row = std::span(counts_).subspan(feature * samples(), samples());
  counts.assign(row.begin(), row.end());
  double total = 0;
  for (const double count : counts) total += count;
  return total > 0;
}

std::optional<std::string> count_obstacle(const Model& model) {
  if (!model.has_counts()) return "It needs sequencing counts.";
  if (model.residual_df() < 1) return "A dispersion cannot be estimated without replicates.";
  if (model.matrix().rows() > kMostCells / model.columns().size())
    return "It takes at most 50 million counts.";
  if (model.design().subject && !count_units(model))
    return "This question can be answered neither within the subjects nor from their summed counts, and a "
           "negative binomial model has no other way to allow for them.";
  return std::nullopt;
}

}  // namespace foldrank
