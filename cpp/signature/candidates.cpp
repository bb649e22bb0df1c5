#include "signature/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numeric/dot.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "signature/centroids.hpp"
#include "signature/elastic_net.hpp"
#include "signature/panel.hpp"
#include "signature/performance.hpp"
#include "survival/patients.hpp"

namespace foldrank {
namespace {

using Rows = std::vector<std::uint32_t>;
using Models = std::vector<LinearScore>;

constexpr std::size_t kFieldPerFeature = 4;

/// The path has a hundred penalties, evenly spaced on the log scale down to a hundredth of the first.
constexpr int kPathSteps = 99;
const double kPathRatio = std::pow(0.01, 1.0 / kPathSteps);
constexpr double kPathTolerance = 1e-7;
constexpr double kExactTolerance = 1e-17;
constexpr double kSaturated = 0.999;

std::span<const std::uint32_t> first_of(const Rows& rows, std::size_t count) {
  return std::span(rows).first(std::min(count, rows.size()));
}

Models panels(const Training& training, const CandidateOptions& options, Rows rows, bool ranked) {
  const std::vector<double> strengths = panel_strengths(training);
  if (!ranked) rows = strongest(strengths, std::move(rows), options.sizes.back());
  Models models;
  for (const std::uint32_t size : options.sizes)
    std::ranges::move(fit_panels(training, first_of(rows, size), strengths), std::back_inserter(models));
  return models;
}

Models discriminants(const Training& training, const CandidateOptions& options, Rows rows, bool ranked) {
  const Centroids centroids(training, false);
  if (!ranked) rows = strongest(centroids.distances(), std::move(rows), options.sizes.back());
  Models models;
  for (const std::uint32_t size : options.sizes) models.push_back(centroids.fit(first_of(rows, size), 0));
  return models;
}

Models shrunken_centroids(const Training& training, const CandidateOptions& options, Rows rows) {
  const Centroids centroids(training, true);
  if (options.penalty) return {centroids.fit(rows, *options.penalty)};
  rows = strongest(centroids.distances(), std::move(rows), options.sizes.back() + 1);
  Models models;
  for (const std::uint32_t size : options.sizes) {
    const double first_out = size < rows.size() ? std::abs(centroids.distances()[rows[size]]) : 0;
    models.push_back(centroids.fit(first_of(rows, size), first_out));
  }
  return models;
}

Models elastic_nets(const Training& training, const CandidateOptions& options, Rows rows) {
  ElasticNet net(training, std::move(rows), options.alpha);
  double penalty = net.first_penalty();
  if (options.penalty) {
    while ((penalty *= kPathRatio) > *options.penalty) net.descend_to(penalty, kPathTolerance);
    net.descend_to(*options.penalty, kExactTolerance);
    return {net.model()};
  }
  // Several features may enter in one step, so the smallest sizes start from the very first to do so.
  net.descend_to(penalty * (1 - 1e-4), kPathTolerance);
  Models models(options.sizes.size(), net.model());
  for (int step = 0; step < kPathSteps && net.explained() < kSaturated; ++step) {
    net.descend_to(penalty *= kPathRatio, kPathTolerance);
    const auto fitting = std::ranges::lower_bound(options.sizes, net.size());
    if (fitting == options.sizes.end()) break;
    std::fill(models.begin() + (fitting - options.sizes.begin()), models.end(), net.model());
  }
  return models;
}

/// Each patient's part in the correlation of the scores with the residuals, but for a common factor.
std::vector<double> merits(const Outcome& outcome, std::span<const double> residuals,
                           std::span<const double> scores) {
  std::vector<double> centred;
  append_centred(centred, scores);
  const double length = std::sqrt(dot(centred, centred));
  std::vector<double> parts(std::ranges::max(outcome.patient) + 1);
  if (!(length > 0)) return parts;
  // Taking out what the score explains leaves in each part only what could have been otherwise.
  const double slope = dot(centred, residuals) / (length * length);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double own = centred[i] * (residuals[i] - slope * centred[i] / 2) / length;
    parts[outcome.patient[i]] += own + slope * length / 2 / scores.size();
  }
  return parts;
}

}  // namespace

std::vector<std::uint32_t> candidate_sizes(const CandidateOptions& options) {
  if (options.penalty) return {0};
  const std::size_t each = options.model == SignatureModel::panel ? kPanelKinds : 1;
  Rows sizes;
  for (const std::uint32_t size : options.sizes) sizes.insert(sizes.end(), each, size);
  return sizes;
}

Models fit_candidates(const Matrix& matrix, const Outcome& outcome, std::span<const std::uint32_t> columns,
                      const CandidateOptions& options, const std::optional<std::vector<double>>& rank) {
  const Training training(matrix, outcome, columns);
  Rows rows = rank ? ascending_order(*rank) : Rows(matrix.rows());
  if (!rank) std::iota(rows.begin(), rows.end(), 0);
  std::erase_if(rows, [&](std::uint32_t row) { return !(std::abs(training.products()[row]) > 0); });
  if (rank) rows.resize(std::min(rows.size(), kFieldPerFeature * options.sizes.back()));
  if (rows.empty()) return Models(candidate_sizes(options).size());
  switch (options.model) {
    case SignatureModel::panel:
      return panels(training, options, std::move(rows), rank.has_value());
    case SignatureModel::dda:
      return discriminants(training, options, std::move(rows), rank.has_value());
    case SignatureModel::nsc:
      return shrunken_centroids(training, options, std::move(rows));
    case SignatureModel::net:
      return elastic_nets(training, options, std::move(rows));
  }
  return {};
}

std::size_t choose_candidate(const Outcome& outcome, const std::vector<std::vector<double>>& held_out,
                             const CandidateOptions& options, std::optional<std::uint32_t> size) {
  const Rows sizes = candidate_sizes(options);
  const std::vector<double> residuals = null_residuals(outcome);
  const bool is_panel = options.model == SignatureModel::panel;
  const std::size_t usual = std::ranges::find(sizes, size.value_or(sizes.back())) - sizes.begin() +
                            (is_panel && !outcome.time ? 1 : 0);
  const std::vector<double> of_usual = merits(outcome, residuals, held_out.at(usual));
  const double lead = !is_panel ? 0 : outcome.time ? 3 : 1;
  std::size_t best = usual;
  double best_gain = 0;
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    if (size && sizes[k] != *size) continue;
    std::vector<double> gains = merits(outcome, residuals, held_out[k]);
    add_multiple(gains, -1, of_usual);
    const double gain = sum(gains);
    if (gain > best_gain && gain > lead * std::sqrt(kHeldOutVariance * variance(gains) * gains.size())) {
      best = k;
      best_gain = gain;
    }
  }
  return best;
}

}  // namespace foldrank
