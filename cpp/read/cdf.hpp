#pragma once

// CDF files, text or binary, which say which cells of a chip make up each probe set.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "read/chip_size.hpp"

namespace foldrank {

/// Cells are given by index, and ordered from the 5′ end of the transcript to the 3′ end.
struct ProbeSet {
  std::string name;
  std::vector<std::uint32_t> perfect;
  /// One for each perfect-match cell, or empty when the set is not made of pairs.
  std::vector<std::uint32_t> mismatch;
};

class ChipLayout {
 public:
  /// Drops sets with no perfect-match cell and sorts the rest by name. Throws ProblemError if none is left.
  ChipLayout(std::string name, ChipSize size, std::vector<ProbeSet> probe_sets);

  /// Empty for a binary file, which does not record it.
  const std::string& name() const { return name_; }
  ChipSize size() const { return size_; }
  std::span<const ProbeSet> probe_sets() const { return probe_sets_; }
  /// The number of perfect-match probes in all sets.
  std::size_t probes() const { return probes_; }

 private:
  std::string name_;
  ChipSize size_;
  std::vector<ProbeSet> probe_sets_;
  std::size_t probes_ = 0;
};

/// Keeps the expression units only. Throws ProblemError.
ChipLayout parse_cdf(std::string_view bytes);

}  // namespace foldrank
