#pragma once

// Designs made from the study's own, by leaving samples out or relabelling them. No data is copied.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/design.hpp"
#include "model/question.hpp"

namespace foldrank {

/// Enough random draws to meet every variant of a study that has fewer than are asked for.
inline constexpr std::size_t kDrawsPerVariant = 20;

using ColumnList = std::vector<std::uint32_t>;

/// What was sampled from the population: each subject or pair if there are any, and otherwise each sample.
/// Pairs of whole subjects stay together.
std::vector<ColumnList> sampling_units(const Design& design);

Design without_columns(Design design, std::span<const std::uint32_t> columns);

}  // namespace foldrank
