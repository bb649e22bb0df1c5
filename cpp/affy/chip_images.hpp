#pragma once

#include <cstdint>
#include <vector>

#include "read/cel.hpp"

namespace foldrank {

/// A picture of one array in two shadings, a byte a pixel, row after row.
struct ChipImage {
  std::uint32_t width;
  std::uint32_t height;
  /// Log intensity, from the array's 1st percentile (0) to its 99th (255).
  std::vector<std::uint8_t> intensity;
  /// Against the median array, from half as bright (0) to twice (255). This takes away the chip's own
  /// pattern, and leaves bubbles, scratches and uneven washing.
  std::vector<std::uint8_t> difference;
};

/// Shrinks arrays of one size to pictures of at most 256 pixels a side. Add every array, then draw.
class ChipImages {
 public:
  explicit ChipImages(ChipSize size);

  void add(const Cel& cel);
  ChipImage draw(std::size_t array);

 private:
  void find_typical();

  ChipSize size_;
  std::uint32_t cells_per_pixel_;  ///< Along each side.
  ChipSize pixels_;
  std::vector<std::vector<float>> arrays_;  ///< The mean log2 intensity in each pixel.
  std::vector<double> typical_;
};

}  // namespace foldrank
