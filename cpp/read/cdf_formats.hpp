#pragma once

// The readers behind cdf.hpp.

#include "read/cdf.hpp"

namespace foldrank {

/// A cell as a CDF lists it. The two cells of a pair share an atom, which counts along the transcript.
struct ListedCell {
  std::uint32_t atom;
  std::uint32_t x;
  std::uint32_t y;
  char probe_base;
  char target_base;
};

/// Pairs and orders the cells by atom, which reorders `cells`.
ProbeSet make_probe_set(std::string_view name, std::span<ListedCell> cells, ChipSize size);

ChipLayout parse_text_cdf(std::string_view bytes);
ChipLayout parse_binary_cdf(std::string_view bytes);

}  // namespace foldrank
