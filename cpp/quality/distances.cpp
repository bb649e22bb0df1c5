#include "quality/distances.hpp"

#include <cmath>
#include <functional>

#include "base/missing.hpp"

namespace foldrank {
namespace {

/// A squared distance below this share of the two squared lengths would lose too many digits to them.
constexpr double kNear = 1e-4;

Pack squared_lengths(std::span<const Pack> panel) {
  Pack sum{};
  for (const Pack& pack : panel) sum += pack * pack;
  return sum;
}

/// From the items' products, which takes half the time of their differences, unless some are near or have
/// gaps.
Tile squared_distances(const Panels& panels, std::span<const Pack> lengths, std::size_t first,
                       std::size_t second) {
  if (first != second && !panels.has_gaps(first) && !panels.has_gaps(second)) {
    Tile tile = sum_pairs(panels[first], panels[second], std::multiplies{});
    LaneMask are_far = ~LaneMask{};
    for (std::size_t a = 0; a < Pack::kSize; ++a) {
      tile.packs[a] = Pack::made([&](std::size_t k) {
        const Lanes both = lengths[first][a] + lengths[second].lanes[k];
        const Lanes square = both - 2 * tile.packs[a].lanes[k];
        are_far &= square > kNear * both;
        return square;
      });
    }
    if (are_far[0] != 0 && are_far[1] != 0) return tile;
  }
  return sum_pairs(panels[first], panels[second], [](double a, Lanes b) {
    const Lanes square = (a - b) * (a - b);
    return where(square >= 0, square);
  });
}

FOLDRANK_HOT void measure(const Panels& panels, std::span<const Pack> lengths, std::size_t first,
                          std::size_t second, std::span<double> distances) {
  const bool has_gaps = panels.has_gaps(first) || panels.has_gaps(second);
  const Tile squares = squared_distances(panels, lengths, first, second);
  panels.for_each_pair(first, second, [&](std::size_t a, std::size_t b) {
    const double share = has_gaps ? share_done(panels.shared(a, b), panels.length()) : 1;
    const double distance = share > 0 ? std::sqrt(squares.at(a, b) / share) : kMissing;
    distances[a * panels.items() + b] = distances[b * panels.items() + a] = a == b ? 0 : distance;
  });
}

}  // namespace

Steps<std::vector<double>> distances_between(Panels panels) {
  std::vector<double> distances(panels.items() * panels.items());
  std::vector<Pack> lengths;
  for (std::size_t first = 0; first < panels.count(); ++first) {
    lengths.push_back(squared_lengths(panels[first]));
    for (std::size_t second = 0; second <= first; ++second)
      measure(panels, lengths, first, second, distances);
    co_yield share_done(first * first, panels.count() * panels.count());
  }
  co_return distances;
}

}  // namespace foldrank
