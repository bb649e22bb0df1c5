#include "affy/ranked_arrays.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "affy/dfw.hpp"
#include "affy/intensities.hpp"
#include "affy/rma_background.hpp"
#include "base/missing.hpp"

namespace foldrank {

RankedArrays::RankedArrays(const ChipLayout& layout, MultiArrayMethod method, std::size_t arrays)
    : layout_(&layout), method_(method), target_(layout.probes()) {
  if (method == MultiArrayMethod::dfw && arrays < 2) {
    throw ProblemError(
        {.cause = "DFW needs at least two arrays.", .remedy = "Add arrays, or choose RMA or MAS5."});
  }
  if (const std::uint64_t most = kMaxProbeValues / layout.probes(); arrays > most) {
    throw ProblemError(
        {.cause = "RMA and DFW can hold at most " + std::to_string(most) + " arrays of this chip.",
         .remedy = "Use fewer arrays, or choose MAS5, which takes them one at a time."});
  }
}

void RankedArrays::add(const Cel& cel, std::size_t column) {
  const auto intensities = intensities_on(*layout_, cel);
  std::vector<double> values;
  values.reserve(layout_->probes());
  for (const ProbeSet& set : layout_->probe_sets()) {
    for (const std::uint32_t cell : set.perfect) values.push_back(intensities[cell]);
  }

  const auto order = sorter_.ascending(values);
  std::vector<double> sorted(values.size());
  std::vector<std::uint32_t> ranks(values.size());
  for_each_tie(values, order, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      sorted[i] = values[order[begin]];
      ranks[order[i]] = static_cast<std::uint32_t>(begin + end - 1);
    }
  });
  if (method_ == MultiArrayMethod::rma) correct_rma_background(sorted);
  target_.add(sorted);
  doubled_ranks_.push_back(std::move(ranks));
  columns_.push_back(column);
}

void RankedArrays::tabulate_target() {
  log_target_.resize(2 * layout_->probes() - 1);
  for (std::size_t i = 0; i < log_target_.size(); ++i) {
    log_target_[i] = log2_intensity(target_.at(static_cast<double>(i) / 2, layout_->probes()));
  }
}

void RankedArrays::summarise_next(Matrix& expression, std::size_t count) {
  const std::size_t arrays = doubled_ranks_.size();
  if (arrays == 0 || std::ranges::max(columns_) >= expression.columns())
    throw std::invalid_argument("Expected a column for each array");
  if (log_target_.empty()) tabulate_target();

  const auto sets = layout_->probe_sets().subspan(next_set_);
  std::vector<double> probes;
  std::vector<double> summary(arrays);
  for (const ProbeSet& set : sets.first(std::min(count, sets.size()))) {
    probes.resize(set.perfect.size() * arrays);
    for (std::size_t j = 0; j < arrays; ++j) {
      const auto ranks = std::span(doubled_ranks_[j]).subspan(next_probe_, set.perfect.size());
      for (std::size_t i = 0; i < ranks.size(); ++i) probes[i * arrays + j] = log_target_[ranks[i]];
    }
    if (method_ == MultiArrayMethod::rma) {
      polish_.summarise(probes, summary);
    } else {
      summarise_dfw(probes, summary);
    }
    const std::span<double> row = expression.append_row();
    std::ranges::fill(row, kMissing);
    for (std::size_t j = 0; j < arrays; ++j) row[columns_[j]] = summary[j];
    ++next_set_;
    next_probe_ += set.perfect.size();
  }
}

}  // namespace foldrank
