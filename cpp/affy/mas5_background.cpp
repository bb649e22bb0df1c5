#include "affy/mas5_background.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kDimShare = 0.02;
constexpr double kSmoothing = 100;

/// The dimmest cells of a zone: at least two, where it has them, so that a tiny chip still has a noise level.
std::vector<double> dimmest(std::span<const double> intensities, std::span<const std::uint32_t> cells) {
  const auto share = static_cast<std::size_t>(kDimShare * static_cast<double>(cells.size()));
  std::vector<double> values(std::min(std::max<std::size_t>(share, 2), cells.size()));
  std::ranges::partial_sort_copy(
      std::views::transform(cells, [&](std::uint32_t cell) { return intensities[cell]; }), values);
  return values;
}

}  // namespace

Mas5Background::Mas5Background(const ChipLayout& layout) : size_(layout.size()) {
  const auto band = [](std::uint32_t position, std::uint32_t side) {
    std::uint32_t index = 0;
    while (position >= (index + 1) * side / kZonesPerSide) ++index;
    return index;
  };
  std::vector<bool> used(size_.cells());
  for (const ProbeSet& set : layout.probe_sets()) {
    for (const std::uint32_t cell : set.perfect) used[cell] = true;
    for (const std::uint32_t cell : set.mismatch) used[cell] = true;
  }
  for (std::uint32_t cell = 0; cell < used.size(); ++cell) {
    if (!used[cell]) continue;
    const std::uint32_t across = band(cell % size_.columns, size_.columns);
    zone_cells_[across + kZonesPerSide * band(cell / size_.columns, size_.rows)].push_back(cell);
  }
}

Mas5Background::Corrected Mas5Background::correct(std::span<const double> intensities) const {
  using ByZone = Eigen::Array<double, kZones, 1>;
  const auto centre = [](std::uint32_t band, std::uint32_t side) {
    return (band + 0.5) * side / kZonesPerSide - 0.5;
  };
  ByZone centre_x;
  ByZone centre_y;
  ByZone occupied;
  ByZone background;
  ByZone noise;
  for (std::uint32_t zone = 0; zone < kZones; ++zone) {
    const std::vector<double> dim = dimmest(intensities, zone_cells_[zone]);
    centre_x[zone] = centre(zone % kZonesPerSide, size_.columns);
    centre_y[zone] = centre(zone / kZonesPerSide, size_.rows);
    occupied[zone] = dim.empty() ? 0 : 1;
    background[zone] = dim.empty() ? 0 : mean(dim);
    noise[zone] = dim.size() < 2 ? 0 : std::sqrt(variance(dim));
  }

  Corrected corrected{{intensities.begin(), intensities.end()}, background.sum() / occupied.sum()};
  for (const auto& cells : zone_cells_) {
    for (const std::uint32_t cell : cells) {
      const std::uint32_t y = cell / size_.columns;
      const std::uint32_t x = cell - y * size_.columns;
      const ByZone weights = occupied / ((centre_x - x).square() + (centre_y - y).square() + kSmoothing);
      const double total = weights.sum();
      corrected.intensities[cell] = std::max(intensities[cell] - (weights * background).sum() / total,
                                             (weights * noise).sum() / total / 2);
    }
  }
  return corrected;
}

}  // namespace foldrank
