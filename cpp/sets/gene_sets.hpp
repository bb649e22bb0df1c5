#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace foldrank {

/// Sets within a background of genes. No set is empty, holds a gene twice, or is the whole background.
struct GeneSets {
  std::vector<std::uint32_t> features;  ///< The matrix's row for each gene of the background.
  std::vector<std::uint32_t> starts;    ///< Where each set begins in `members`, and where the last ends.
  std::vector<std::uint32_t> members;   ///< Indices into `features`.

  std::size_t count() const { return starts.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t set) const {
    return std::span(members).subspan(starts[set], starts[set + 1] - starts[set]);
  }
};

/// A test's verdict on every set.
struct SetTest {
  std::vector<double> statistic = {};  ///< Positive when the set is raised.
  std::vector<double> p = {};
  std::vector<double> fdr = {};
};

/// The values of the background's genes, from those of all features.
std::vector<double> of_background(const GeneSets& sets, std::span<const double> by_feature);

/// For each of `ranked`, strongest first, the place in it of the set that it is folded under, or its own.
/// That is the strongest unfolded set of the same sign which shares at least half of the smaller one's genes.
std::vector<std::uint32_t> fold_overlaps(const GeneSets& sets, std::span<const std::uint32_t> ranked,
                                         std::span<const double> statistic);

}  // namespace foldrank
