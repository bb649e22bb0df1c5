#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/terms.hpp"

namespace foldrank {

using SampleList = std::vector<std::size_t>;

/// The one value besides 0 that a term takes, or 0 if it takes several.
double indicator_height(std::span<const double> values);

/// A design's terms, indicators first. Each of those is just the list of its samples.
struct SortedTerms {
  explicit SortedTerms(const Terms& terms);
  std::size_t size() const { return sizes.size(); }
  /// To a value for each sample, and to the tag if one follows them.
  void add_to(std::span<double> direction, std::size_t term, double multiple) const;

  std::size_t samples;
  std::vector<SampleList> indicators;
  std::vector<std::vector<double>> others;
  std::vector<std::vector<double>> tags;
  std::vector<double> sizes;  ///< Sums of squares.
};

}  // namespace foldrank
