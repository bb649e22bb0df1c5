#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "signature/outcome.hpp"

namespace foldrank {

struct Fold {
  std::vector<std::uint32_t> training;
  std::vector<std::uint32_t> held_out;
};

/// Holds each sample out once, with all of its patient's. The folds have like numbers of events, or of each
/// group. There are fewer than `count` if there are fewer patients.
std::vector<Fold> draw_folds(const Outcome& outcome, std::size_t count, std::uint32_t seed,
                             std::uint32_t stream);

}  // namespace foldrank
