#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/sorted_terms.hpp"

namespace foldrank {

/// Weighted sums of terms over sets of samples. The first terms are indicators, and a set has sums of only
/// those that it meets, so the work does not grow with a factor's levels.
class TermSums {
 public:
  struct Sum {
    std::size_t term;
    double value = 0;
  };

  /// Each indicator is given by its samples, and `others` terms follow them. With `is_triangle`, the sets are
  /// the indicators themselves, and each skips those before it.
  TermSums(std::span<const SampleList> sets, std::span<const SampleList> indicators, std::size_t others,
           std::size_t samples, bool is_triangle = false);

  /// `weighted` holds each of the other terms times the weights.
  void update(std::span<const double> weights, std::span<const double> weighted);
  std::size_t size() const { return starts_.size() - 1; }
  /// In the order of the terms.
  std::span<const Sum> operator[](std::size_t set) const {
    return std::span(sums_).subspan(starts_[set], starts_[set + 1] - starts_[set]);
  }

 private:
  struct Source {
    std::size_t offset;  ///< In `weighted`, unless the term is an indicator.
    std::size_t first;   ///< In samples_.
    std::size_t count;
  };

  std::size_t indicators_;
  std::vector<Sum> sums_;
  std::vector<Source> sources_;
  SampleList samples_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace foldrank
