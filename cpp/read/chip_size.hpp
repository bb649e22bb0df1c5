#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/problem.hpp"

namespace foldrank {

/// The grid of an Affymetrix chip. The cell at (x, y), counted from 0, has the index x + y × columns.
struct ChipSize {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;

  std::size_t cells() const { return std::size_t{columns} * rows; }
  bool contains(std::uint32_t x, std::uint32_t y) const { return x < columns && y < rows; }
  std::uint32_t index(std::uint32_t x, std::uint32_t y) const { return x + y * columns; }
  bool operator==(const ChipSize&) const = default;
};

/// The largest expression chips have fewer than 3,000 cells a side.
inline constexpr std::uint32_t kMaxChipSide = 4096;

inline void require_real_size(ChipSize size) {
  if (size.contains(0, 0) && size.columns <= kMaxChipSide && size.rows <= kMaxChipSide) return;
  throw ProblemError({.cause = "The header claims a chip of " + std::to_string(size.columns) + " × " +
                               std::to_string(size.rows) + " cells, which no chip has.",
                      .remedy = "Copy or download the file again."});
}

}  // namespace foldrank
