#include "affy/mas5.hpp"

#include <algorithm>
#include <cmath>

#include "affy/intensities.hpp"
#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kTargetSignal = 500;
constexpr double kTrimmedShare = 0.02;
constexpr double kLeastSignal = 0x1p-20;
constexpr double kContrastTau = 0.03;
constexpr double kScaleTau = 10;

/// What is left of a perfect match whose mismatch outshines it, from the set's typical log2 ratio of the two.
double specific_share(double typical_contrast) {
  const double contrast = typical_contrast > kContrastTau
                              ? typical_contrast
                              : kContrastTau / (1 + (kContrastTau - typical_contrast) / kScaleTau);
  return 1 - std::exp2(-contrast);
}

}  // namespace

bool has_mismatch_probes(const ChipLayout& layout) {
  const auto sets = layout.probe_sets();
  return 2 * std::ranges::count_if(sets, [](const ProbeSet& set) { return !set.mismatch.empty(); }) >
         std::ssize(sets);
}

Mas5::Mas5(const ChipLayout& layout) : layout_(&layout), background_(layout) {
  if (has_mismatch_probes(layout)) return;
  throw ProblemError(
      {.cause = "MAS5 needs mismatch probes, which this chip lacks.", .remedy = "Choose RMA or DFW."});
}

/// One step of Tukey's biweight mean.
double Mas5::biweight(std::span<const double> values) {
  const double centre = medians_.find(values);
  distances_.resize(values.size());
  std::ranges::transform(values, distances_.begin(), [&](double value) { return std::abs(value - centre); });
  const double reach = 5 * medians_.find(distances_) + 0.0001;
  double weighted = 0;
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double distance = distances_[i] / reach;
    const double root = std::max(1 - distance * distance, 0.0);
    weighted += root * root * values[i];
    total += root * root;
  }
  return weighted / total;
}

double Mas5::signal(const ProbeSet& set, std::span<const double> intensities) {
  if (set.mismatch.empty()) return kMissing;
  const auto perfect = [&](std::size_t i) { return std::max(intensities[set.perfect[i]], kLeastSignal); };
  const auto mismatch = [&](std::size_t i) { return std::max(intensities[set.mismatch[i]], kLeastSignal); };
  logs_.resize(set.perfect.size());
  for (std::size_t i = 0; i < logs_.size(); ++i) logs_[i] = std::log2(perfect(i) / mismatch(i));
  const double share = specific_share(biweight(logs_));
  for (std::size_t i = 0; i < logs_.size(); ++i) {
    const double specific = mismatch(i) < perfect(i) ? perfect(i) - mismatch(i) : perfect(i) * share;
    logs_[i] = std::log2(std::max(specific, kLeastSignal));
  }
  return std::exp2(biweight(logs_));
}

Mas5Signals Mas5::summarise(const Cel& cel) {
  const auto corrected = background_.correct(intensities_on(*layout_, cel));
  std::vector<double> signals(layout_->probe_sets().size());
  std::ranges::transform(layout_->probe_sets(), signals.begin(),
                         [&](const ProbeSet& set) { return signal(set, corrected.intensities); });
  const double typical = trimmed_mean(present_values(signals), kTrimmedShare);
  if (typical < 2 * kLeastSignal) {
    throw ProblemError({.cause = "This array has no signal above its background.",
                        .remedy = "It may be blank or damaged. Leave it out."});
  }
  const double scale_factor = kTargetSignal / typical;
  for (double& value : signals) value *= scale_factor;
  return {std::move(signals), scale_factor, corrected.mean_background};
}

}  // namespace foldrank
