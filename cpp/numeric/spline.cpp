#include "numeric/spline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/dot.hpp"
#include "numeric/ranks.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// A term is dropped if the others leave less than this fraction of its squared length.
constexpr double kRedundant = 1e-26;

std::vector<double> place_knots(std::span<const double> x, std::size_t wanted) {
  std::vector<double> distinct;
  for (std::size_t i = 0; i < x.size() && distinct.size() < wanted; ++i) {
    if (std::ranges::find(distinct, x[i]) == distinct.end()) distinct.push_back(x[i]);
  }
  auto knots = Sorter().quantiles(
      x, tabulate(distinct.size(), [&](std::size_t k) {
        return k == 0 ? 0 : static_cast<double>(k) / static_cast<double>(distinct.size() - 1);
      }));
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  return knots;
}

/// The truncated power basis: 1, x, and differences of cubics that are straight beyond the last knot.
FOLDRANK_HOT std::vector<double> term_at(std::span<const double> x, std::span<const double> knots,
                                         std::size_t term) {
  if (term == 0) return std::vector<double>(x.size(), 1);
  const double first = knots.front();
  const double last = knots.back();
  const double scale = 1 / (last - first);
  if (term == 1) return tabulate(x.size(), [&](std::size_t i) { return (x[i] - first) * scale; });
  const double own = knots[term - 2];
  const double common = knots[knots.size() - 2];
  const double of_own = (last - first) / (last - own);
  const double of_common = (last - first) / (last - common);
  return tabulate(x.size(), [&](std::size_t i) {
    const auto cube_beyond = [&](double knot) {
      const double excess = std::max(x[i] - knot, 0.0) * scale;
      return excess * excess * excess;
    };
    return (cube_beyond(own) - cube_beyond(last)) * of_own -
           (cube_beyond(common) - cube_beyond(last)) * of_common;
  });
}

/// Orthogonal terms, by Gram and Schmidt's method. The first `used` values of each decide, and the rest
/// follow.
class Basis {
 public:
  explicit Basis(std::size_t used) : used_(used) {}

  FOLDRANK_HOT void project_out(std::span<double> values) const {
    for (const auto& [term, squares] : terms_)
      add_multiple(values, -dot(values.first(used_), term) / squares, term);
  }

  void add(std::vector<double> term) {
    const double before = squares_of(term);
    project_out(term);
    const double squares = squares_of(term);
    if (squares > kRedundant * before) terms_.emplace_back(std::move(term), squares);
  }

 private:
  FOLDRANK_HOT double squares_of(std::span<const double> term) const { return dot(term.first(used_), term); }

  std::size_t used_;
  std::vector<std::pair<std::vector<double>, double>> terms_;
};

}  // namespace

SplineFit natural_spline(std::span<const double> x, std::span<const double> y, std::size_t knots) {
  // The points that have a y come first. The others are given 0, so that their residuals tell their heights.
  std::vector<double> places(x.size());
  std::vector<double> residuals(x.size());
  std::size_t used = 0;
  for (std::size_t i = 0, unused = x.size(); i < x.size(); ++i) {
    if (is_missing(y[i])) {
      places[--unused] = x[i];
    } else {
      places[used] = x[i];
      residuals[used++] = y[i];
    }
  }
  const std::vector<double> placed = place_knots(std::span(places).first(used), knots);
  Basis basis(used);
  for (std::size_t term = 0; term < placed.size(); ++term) basis.add(term_at(places, placed, term));
  basis.project_out(residuals);

  for (std::size_t i = 0, next = 0, unused = x.size(); i < x.size(); ++i)
    places[i] = is_missing(y[i]) ? -residuals[--unused] : y[i] - residuals[next++];
  return {std::move(places), placed.size()};
}

}  // namespace foldrank
