#include "model/correlation.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kHighest = 0.99;
/// How far above the least correlation that subjects of their size can have an estimate must stay.
constexpr double kMargin = 0.01;
constexpr double kTrimmed = 0.15;
constexpr int kBits = 20;

/// Whether there are several subjects, and several values beyond the first of each.
bool has_repeats(const Blocks& subjects, std::span<const double> values) {
  std::vector<char> is_present(subjects.count);
  std::ptrdiff_t count = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (is_missing(values[i])) continue;
    is_present[subjects.of_sample[i]] = 1;
    ++count;
  }
  const auto present = std::ranges::count(is_present, 1);
  return present > 1 && present < count - 1;
}

}  // namespace

double consensus_correlation(Observations& observations, Design design) {
  design.correlation = 0;
  LinearModel model(terms_of(design));
  const Blocks& subjects = model.terms().blocks;
  std::vector<double> counts(subjects.count);
  for (const std::size_t subject : subjects.of_sample) ++counts[subject];
  const double most = std::ranges::max(counts);
  if (most < 2) return 0;
  const double lowest = std::min(1 / (1 - most) + kMargin, 0.0);

  std::vector<double> estimates;
  for (std::size_t feature = 0; feature < observations.features(); ++feature) {
    const Row row = observations.load(feature);
    const Solution solution = model.fit(row);
    if (solution.df <= 2 || solution.variance == 0 || !has_repeats(subjects, row.values)) continue;
    TermProducts& products = model.products_with(row.values);
    const auto deviance = [&](double correlation) { return products.deviance(correlation, solution.df); };
    const auto [best, least] = boost::math::tools::brent_find_minima(deviance, lowest, kHighest, kBits);
    // The likelihood is flat where other terms stand for the subjects.
    if (std::max(deviance(lowest), deviance(kHighest)) - least > 1e-7) estimates.push_back(std::atanh(best));
  }
  return estimates.empty() ? 0 : std::tanh(trimmed_mean(std::move(estimates), kTrimmed));
}

}  // namespace foldrank
