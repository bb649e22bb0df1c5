#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "read/cdf.hpp"

namespace foldrank {

/// MAS5's background: the dimmest cells of each of 4 × 4 zones, blended smoothly across the chip.
class Mas5Background {
 public:
  explicit Mas5Background(const ChipLayout& layout);

  struct Corrected {
    std::vector<double> intensities;  ///< By cell. Those of no probe set are left as they were.
    double mean_background;
  };
  Corrected correct(std::span<const double> intensities) const;

 private:
  static constexpr std::uint32_t kZonesPerSide = 4;
  static constexpr std::uint32_t kZones = kZonesPerSide * kZonesPerSide;

  ChipSize size_;
  std::array<std::vector<std::uint32_t>, kZones> zone_cells_;
};

}  // namespace foldrank
