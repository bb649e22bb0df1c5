#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"

namespace foldrank {

/// What each library's reads went to. Degraded RNA gives fewer genes, and more reads to a few.
struct LibraryContents {
  std::vector<double> detected;   ///< Features with any count.
  std::vector<double> top_share;  ///< Of the counts, in the library's own 50 highest features.
  /// Unset where no such gene is known.
  std::optional<std::vector<double>> mitochondrial_share;
  std::optional<std::vector<double>> ribosomal_share;
};

Steps<LibraryContents> library_contents(const Matrix& log_cpm, std::vector<double> library_sizes,
                                        std::vector<std::size_t> mitochondrial,
                                        std::vector<std::size_t> ribosomal);

}  // namespace foldrank
