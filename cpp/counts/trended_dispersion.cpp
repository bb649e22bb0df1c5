#include "counts/trended_dispersion.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"
#include "counts/glm.hpp"
#include "counts/local_fit.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Likelihoods are worked out at the dispersions 0.1 × 2^k, for whole k from −10 to 10.
constexpr int kGridEnd = 10;
/// The maximum is found from this many points on each side of the best.
constexpr int kMargin = 2;
/// These show which part of the grid is needed.
constexpr std::size_t kPilotFeatures = 300;
constexpr double kFewestCounts = 5;
constexpr std::size_t kKeptCounts = 4096;

using Rows = std::vector<std::size_t>;
using Curve = std::vector<double>;  ///< A log-likelihood at each point of a window of the grid.

struct Window {
  int first;
  int last;
};

double dispersion_at(double k) { return 0.1 * std::exp2(k); }

Steps<std::vector<Curve>> likelihoods(const CountStudy& study, Rows rows, Window window) {
  CountModel model(study.full(), study.library_sizes(), study.weights());
  std::vector<Curve> curves(rows.size());
  std::vector<GammaRatio> ratios;
  for (int k = window.first; k <= window.last; ++k)
    ratios.emplace_back(dispersion_at(k), std::min(rows.size(), kKeptCounts));
  std::vector<double> counts;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (study.ends_step(at)) co_yield share_done(at, rows.size());
    study.load(rows[at], counts);
    model.start(counts);
    // A mean that belongs at 0 gets there slowly, and only a close fit shows it.
    model.fit(dispersion_at(window.first), std::ranges::min(counts) > 0 ? 1e-2 : 1e-7);
    curves[at].resize(window.last - window.first + 1);
    if (model.drop_exact_zeros() == 0) continue;
    for (std::size_t k = 0; k < ratios.size(); ++k) {
      model.fit(ratios[k].dispersion(), 1e-2);
      curves[at][k] = model.adjusted_likelihood(ratios[k], Weighing::precision) + model.count_weighted_logs();
    }
  }
  co_return curves;
}

/// Where the quartic through the five points about the highest peaks, as an index into the curve.
double peak_of(const Curve& curve) {
  const auto best = std::ranges::max_element(curve) - curve.begin();
  const auto middle = std::clamp<std::ptrdiff_t>(best, kMargin, std::ssize(curve) - 1 - kMargin);
  const auto f = [&](int offset) { return curve[middle + offset] - curve[middle]; };
  const double first = (8 * (f(1) - f(-1)) - (f(2) - f(-2))) / 12;
  const double second = (16 * (f(1) + f(-1)) - (f(2) + f(-2))) / 12;
  const double third = (f(2) - f(-2)) / 2 - (f(1) - f(-1));
  const double fourth = f(2) + f(-2) - 4 * (f(1) + f(-1));
  auto low = static_cast<double>(std::max<std::ptrdiff_t>(best - middle - 1, -kMargin));
  auto high = static_cast<double>(std::min<std::ptrdiff_t>(best - middle + 1, kMargin));
  while (high - low > 1e-5) {
    const double x = (low + high) / 2;
    (first + x * (second + x * (third / 2 + x * fourth / 6)) > 0 ? low : high) = x;
  }
  return static_cast<double>(middle) + low;
}

/// The features' curves averaged over neighbours in abundance. It is straight between its knots.
class Smoother {
 public:
  Smoother(const std::vector<double>& abundance, const std::vector<Curve>& curves, double span) {
    for (const Neighbourhood& around : neighbourhoods(abundance, span)) {
      Curve curve(curves.front().size());
      double total = 0;
      for (std::size_t i = 0; i < abundance.size(); ++i) {
        const double weight = around.weight(abundance[i]);
        if (weight == 0) continue;
        total += weight;
        for (std::size_t k = 0; k < curve.size(); ++k) curve[k] += weight * (curves[i][k] - curves[i][0]);
      }
      for (double& value : curve) value /= total;
      knots_.push_back({around.centre, std::move(curve)});
    }
  }

  /// Level beyond the ends.
  double peak_at(double x) const {
    const auto after = std::ranges::upper_bound(knots_.begin() + 1, knots_.end() - 1, x, {}, &Knot::x);
    const Knot& before = *(after - 1);
    const double share =
        after->x > before.x ? std::clamp((x - before.x) / (after->x - before.x), 0.0, 1.0) : 0;
    return peak_of(tabulate(before.curve.size(), [&](std::size_t k) {
      return std::lerp(before.curve[k], after->curve[k], share);
    }));
  }

 private:
  struct Knot {
    double x;
    Curve curve;
  };

  std::vector<Knot> knots_;
};

Steps<std::vector<double>> abundances(const CountStudy& study, double dispersion) {
  const PriorCount prior(study.library_sizes(), 2);
  const Design one_mean{
      .group = {.name = "", .levels = {""}, .codes = std::vector<std::int32_t>(study.samples())}};
  CountModel model(terms_of(one_mean), prior.sizes(), study.weights());
  std::vector<double> abundance(study.features(), kMissing);
  std::vector<double> counts;
  for (std::size_t i = 0; i < study.features(); ++i) {
    if (study.ends_step(i)) co_yield share_done(i, study.features());
    if (!study.load(i, counts)) continue;
    prior.add_to(counts);
    model.start(counts);
    model.fit(dispersion, 1e-4);
    abundance[i] = std::log2(1e6 * model.means()[0] / prior.sizes()[0]);
  }
  co_return abundance;
}

Steps<Window> pilot_window(const CountStudy& study, Rows rows, std::vector<double> log_totals, double span) {
  const auto order = ascending_order(log_totals);
  Rows chosen(std::min(rows.size(), kPilotFeatures));
  std::vector<double> levels;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    const std::size_t at = order[k * rows.size() / chosen.size()];
    chosen[k] = rows[at];
    levels.push_back(log_totals[at]);
  }
  const std::vector<Curve> curves = co_await part(likelihoods(study, chosen, {-kGridEnd, kGridEnd}), 0, 1);
  const Smoother smoother(levels, curves, span);
  const auto [lowest, highest] = std::ranges::minmax(
      tabulate(levels.size(), [&](std::size_t k) { return smoother.peak_at(levels[k]) - kGridEnd; }));
  const int first =
      std::clamp(static_cast<int>(std::lround(lowest)) - kMargin, -kGridEnd, kGridEnd - 2 * kMargin);
  co_return Window{
      first, std::clamp(static_cast<int>(std::lround(highest)) + kMargin, first + 2 * kMargin, kGridEnd)};
}

}  // namespace

PriorCount::PriorCount(const std::vector<double>& sizes, double prior) {
  const double usual = mean(sizes);
  for (const double size : sizes) {
    added_.push_back(prior * size / usual);
    sizes_.push_back(size + 2 * added_.back());
  }
}

void PriorCount::add_to(std::vector<double>& counts) const {
  for (std::size_t j = 0; j < counts.size(); ++j) counts[j] += added_[j];
}

Steps<DispersionTrend> trended_dispersion(const CountStudy& study) {
  Rows rows;
  std::vector<double> log_totals;
  std::vector<double> counts;
  for (std::size_t i = 0; i < study.features(); ++i) {
    if (!study.load(i, counts) || sum(counts) < kFewestCounts) continue;
    rows.push_back(i);
    log_totals.push_back(std::log2(sum(counts)));
  }
  DispersionTrend trend{std::vector(study.features(), kMissing), std::vector(study.features(), kMissing)};
  if (rows.empty()) co_return trend;
  const double span = std::min(1.0, 0.25 + 0.75 * std::sqrt(50 / static_cast<double>(rows.size())));
  const Window window = co_await part(pilot_window(study, rows, std::move(log_totals), span), 0, 0.1);
  const std::vector<Curve> curves = co_await part(likelihoods(study, rows, window), 0.1, 0.9);

  Curve overall(curves.front().size());
  for (const Curve& curve : curves) {
    for (std::size_t k = 0; k < curve.size(); ++k) overall[k] += curve[k] - curve[0];
  }
  trend.abundance = co_await part(abundances(study, dispersion_at(window.first + peak_of(overall))), 0.9, 1);
  const Smoother smoother(tabulate(rows.size(), [&](std::size_t k) { return trend.abundance[rows[k]]; }),
                          curves, span);
  for (std::size_t i = 0; i < study.features(); ++i) {
    if (!is_missing(trend.abundance[i]))
      trend.dispersion[i] = dispersion_at(window.first + smoother.peak_at(trend.abundance[i]));
  }
  co_return trend;
}

}  // namespace foldrank
