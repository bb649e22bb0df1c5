#include "counts/count_study.hpp"

#include <algorithm>

#include "model/linear_model.hpp"
#include "prepare/log_cpm.hpp"

namespace foldrank {
namespace {

/// The counts are held a second time, at four bytes each.
constexpr std::size_t kMostCells = 50'000'000;

}  // namespace

CountStudy::CountStudy(const Model& model) : model_(&model) {
  Design design = model.design();
  design.weights.reset();
  full_ = terms_of(design);
  reduced_ = terms_without(design, model.question());
  if (!is_joint(model.question()))
    contrast_ = LinearModel(full_).influences(model.question().contrasts.front());
  const std::vector<double>& sizes = model.fit().library_sizes();
  for (const std::size_t column : full_.columns) sizes_.push_back(sizes[column]);
  const LogCpm scale(model.matrix(), sizes);
  counts_.reserve(features() * samples());
  for (std::size_t i = 0; i < features(); ++i) {
    const auto row = model.matrix().row(i);
    for (const std::size_t column : full_.columns)
      counts_.push_back(static_cast<float>(scale.count_of(row[column], column)));
  }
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
  if (model.design().subject)
    return "It cannot allow for several samples of one subject, unless they are pairs.";
  if (model.residual_df() < 1) return "A dispersion cannot be estimated without replicates.";
  if (model.matrix().rows() > kMostCells / model.columns().size())
    return "It takes at most 50 million counts.";
  return std::nullopt;
}

}  // namespace foldrank
