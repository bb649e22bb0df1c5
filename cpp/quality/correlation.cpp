#include "quality/correlation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "prepare/slices.hpp"
#include "quality/clustering.hpp"

namespace foldrank {
namespace {

/// A variance this small a part of the column's own is what subtraction left of a constant.
constexpr double kRounding = 1e-12;

std::vector<double> highest_with_others(std::span<const double> row, std::size_t self) {
  std::vector<double> others(row.begin(), row.end());
  others[self] = kMissing;
  const auto present = keep_present(others);
  std::vector<double> highest(std::min(kNearest, present.size()));
  std::ranges::partial_sort_copy(present, highest, std::greater{});
  return highest;
}

/// Of the centred values of a panel's samples.
struct Totals {
  Pack sum{};
  Pack squares{};
};

FOLDRANK_HOT Pack sum_of_present(std::span<const Pack> panel) {
  Pack sum{};
  for (const Pack& pack : panel) sum += pack.or_zero();
  return sum;
}

/// Centres each sample, and puts 0 where it is missing, so that one product serves every pair.
FOLDRANK_HOT Totals centre(std::span<Pack> panel, Pack mean) {
  Totals totals;
  for (Pack& pack : panel) {
    const Pack centred = (Pack(pack) -= mean).or_zero();
    pack = centred;
    totals.sum += centred;
    totals.squares += centred * centred;
  }
  return totals;
}

class Correlator {
 public:
  explicit Correlator(Panels samples) : panels_(std::move(samples)) {
    for (std::size_t panel = 0; panel < panels_.count(); ++panel) {
      Pack mean = panels_.has_gaps(panel) ? sum_of_present(panels_[panel]) : panels_.totals(panel);
      for (std::size_t k = 0, j = panel * Pack::kSize; k < Pack::kSize; ++k, ++j)
        mean.set(k, mean[k] / static_cast<double>(panels_.shared(j, j)));
      totals_.push_back(centre(panels_[panel], mean));
    }
    for (std::size_t j = 0; j < panels_.count() * Pack::kSize; ++j) gaps_.push_back(panels_.gaps_of(j));
  }

  std::size_t panels() const { return panels_.count(); }

  /// Sets the samples of one panel against those of another.
  FOLDRANK_HOT void compute(std::size_t first, std::size_t second, std::span<double> result) const {
    const Tile products = sum_pairs(panels_[first], panels_[second], std::multiplies{});
    const auto of_first = shared_totals(first, second);
    const auto of_second = shared_totals(second, first);
    panels_.for_each_pair(first, second, [&](std::size_t a, std::size_t b) {
      const std::size_t i = a % Pack::kSize;
      const std::size_t j = b % Pack::kSize;
      const auto count = static_cast<double>(panels_.shared(a, b));
      const double x = of_first[j].sum[i];
      const double y = of_second[i].sum[j];
      const double spread_x = of_first[j].squares[i] - x * x / count;
      const double spread_y = of_second[i].squares[j] - y * y / count;
      if (count < 2 || spread_x <= kRounding * totals_[first].squares[i] ||
          spread_y <= kRounding * totals_[second].squares[j])
        return;
      result[a * panels_.items() + b] = result[b * panels_.items() + a] =
          std::clamp((products.at(a, b) - x * y / count) / std::sqrt(spread_x * spread_y), -1.0, 1.0);
    });
  }

 private:
  /// For each sample of `other`, the panel's totals over the features that that sample has.
  std::array<Totals, Pack::kSize> shared_totals(std::size_t panel, std::size_t other) const {
    const std::span<const Pack> values = panels_[panel];
    std::array<Totals, Pack::kSize> shared;
    for (std::size_t k = 0; k < Pack::kSize; ++k) {
      Totals totals = totals_[panel];
      for (const std::size_t row : gaps_[other * Pack::kSize + k]) {
        totals.sum -= values[row];
        totals.squares -= values[row] * values[row];
      }
      shared[k] = totals;
    }
    return shared;
  }

  Panels panels_;
  std::vector<Totals> totals_;
  std::vector<std::vector<std::size_t>> gaps_;
};

Steps<std::vector<double>> pearson(Panels samples) {
  std::vector<double> result(samples.items() * samples.items(), kMissing);
  const Correlator correlator(std::move(samples));
  for (std::size_t first = 0; first < correlator.panels(); ++first) {
    co_yield share_done(first * first, correlator.panels() * correlator.panels());
    for (std::size_t second = 0; second <= first; ++second) correlator.compute(first, second, result);
  }
  co_return result;
}

}  // namespace

Steps<SampleCorrelations> correlate_samples(Panels panels) {
  const std::size_t samples = panels.items();
  SampleCorrelations found;
  found.values = co_await part(pearson(std::move(panels)), 0, 0.9);
  std::vector<double> distances(found.values.size());
  std::ranges::transform(found.values, distances.begin(), [](double r) { return 1 - r; });
  found.order = (co_await part(cluster(std::move(distances), samples, Linkage::average), 0.9, 1)).order;
  for (std::size_t j = 0; j < samples; ++j) {
    found.nearest.push_back(highest_with_others(std::span(found.values).subspan(j * samples, samples), j));
  }
  co_return found;
}

}  // namespace foldrank
