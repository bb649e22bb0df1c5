#include "affy/chip_images.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "affy/intensities.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr std::uint32_t kLongestSide = 256;

std::uint32_t divide_up(std::uint32_t count, std::uint32_t divisor) {
  return (count + divisor - 1) / divisor;
}

/// Rows of perfect matches and mismatches alternate, so an odd number of rows a pixel would draw stripes.
std::uint32_t cells_per_pixel(ChipSize size) {
  const std::uint32_t side = std::max(size.columns, size.rows);
  return side <= kLongestSide ? 1 : 2 * divide_up(side, 2 * kLongestSide);
}

std::vector<std::uint8_t> shades(std::span<const double> values, double darkest, double lightest) {
  std::vector<std::uint8_t> bytes(values.size());
  if (lightest <= darkest) return bytes;
  std::ranges::transform(values, bytes.begin(), [&](double value) {
    return static_cast<std::uint8_t>(
        std::lround(255 * std::clamp((value - darkest) / (lightest - darkest), 0.0, 1.0)));
  });
  return bytes;
}

}  // namespace

ChipImages::ChipImages(ChipSize size)
    : size_(size),
      cells_per_pixel_(cells_per_pixel(size)),
      pixels_{divide_up(size.columns, cells_per_pixel_), divide_up(size.rows, cells_per_pixel_)} {}

void ChipImages::add(const Cel& cel) {
  if (cel.size() != size_) throw std::invalid_argument("The arrays differ in size");
  std::vector<double> totals(pixels_.cells());
  std::vector<double> counts(pixels_.cells());
  for (std::uint32_t y = 0; y < size_.rows; ++y) {
    for (std::uint32_t x = 0; x < size_.columns; ++x) {
      const std::uint32_t pixel = pixels_.index(x / cells_per_pixel_, y / cells_per_pixel_);
      totals[pixel] += log2_intensity(cel.intensities()[size_.index(x, y)]);
      ++counts[pixel];
    }
  }
  std::ranges::transform(totals, counts, arrays_.emplace_back(totals.size()).begin(),
                         [](double total, double count) { return static_cast<float>(total / count); });
}

void ChipImages::find_typical() {
  // Each array is centred first, or the median would hop between arrays that differ only in overall
  // brightness.
  std::vector<double> centres;
  centres.reserve(arrays_.size());
  for (const auto& array : arrays_) centres.push_back(median({array.begin(), array.end()}));
  typical_.resize(pixels_.cells());
  std::vector<double> values(arrays_.size());
  for (std::size_t pixel = 0; pixel < typical_.size(); ++pixel) {
    for (std::size_t j = 0; j < values.size(); ++j) values[j] = arrays_[j][pixel] - centres[j];
    typical_[pixel] = median_in_place(values);
  }
}

ChipImage ChipImages::draw(std::size_t array) {
  const std::vector<double> values(arrays_.at(array).begin(), arrays_[array].end());
  if (typical_.empty()) find_typical();
  std::vector<double> differences(values.size());
  std::ranges::transform(values, typical_, differences.begin(), std::minus{});
  const double centre = median(differences);
  return {.width = pixels_.columns,
          .height = pixels_.rows,
          .intensity = shades(values, quantile(values, 0.01), quantile(values, 0.99)),
          .difference = shades(differences, centre - 1, centre + 1)};
}

}  // namespace foldrank
