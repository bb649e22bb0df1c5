#include "sets/over_representation.hpp"

#include <algorithm>

#include "methods/method.hpp"

namespace foldrank {

// Each probability is a simple multiple of its neighbour's. Going out from the mode needs no factorial, whose
// logarithm would lose digits at this size.
double hypergeometric_tail(std::size_t hits, std::size_t marked, std::size_t all, std::size_t drawn) {
  const std::size_t least = marked + drawn > all ? marked + drawn - all : 0;
  const std::size_t most = std::min(marked, drawn);
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  const auto next_over_this = [&](std::size_t k) {
    return real(marked - k) * real(drawn - k) / (real(k + 1) * real(all + k + 1 - marked - drawn));
  };
  const auto mode = static_cast<std::size_t>(real(marked + 1) * real(drawn + 1) / real(all + 2));
  double tail = 0;
  double head = 0;
  double term = 1;
  for (std::size_t k = mode; k <= most && term > 0; term *= next_over_this(k++))
    (k < hits ? head : tail) += term;
  term = 1;
  for (std::size_t k = mode; k > least && term > 0;) {
    term /= next_over_this(--k);
    (k < hits ? head : tail) += term;
  }
  return tail / (head + tail);
}

OverRepresentation over_representation(const GeneSets& sets, std::span<const double> listed) {
  const std::vector<double> signs = of_background(sets, listed);
  OverRepresentation result;
  const auto test_list = [&](double sign, std::vector<double>& hits, std::vector<double>& p) {
    const auto is_listed = [&](double value) { return sign * value > 0; };
    const auto marked = std::ranges::count_if(signs, is_listed);
    for (std::size_t set = 0; set < sets.count(); ++set) {
      const auto found =
          std::ranges::count_if(sets[set], is_listed, [&](std::uint32_t gene) { return signs[gene]; });
      hits.push_back(static_cast<double>(found));
      p.push_back(hypergeometric_tail(found, marked, signs.size(), sets[set].size()));
    }
  };
  test_list(1, result.hits_up, result.p_up);
  test_list(-1, result.hits_down, result.p_down);

  std::vector<double> both = result.p_up;
  both.insert(both.end(), result.p_down.begin(), result.p_down.end());
  const std::vector<double> fdr = false_discovery_rates(both);
  for (std::size_t set = 0; set < sets.count(); ++set) {
    const bool down = result.p_down[set] < result.p_up[set];
    const std::size_t stronger = down ? sets.count() + set : set;
    const double hits = down ? -result.hits_down[set] : result.hits_up[set];
    result.test.statistic.push_back(hits / static_cast<double>(sets[set].size()));
    result.test.p.push_back(both[stronger]);
    result.test.fdr.push_back(fdr[stronger]);
  }
  return result;
}

}  // namespace foldrank
