#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "stability/variants.hpp"

namespace foldrank {

/// How hard each unit pulls on the top list of these ranks: how unevenly the t statistics of the list and its
/// runners-up would move without it. That is read from the one fit's residuals, to first order, so time is
/// linear in the samples. It serves to choose the units that are worth ranking the study without.
std::vector<double> unit_pulls(const Model& model, const std::vector<ColumnList>& units,
                               std::span<const double> rank, std::size_t top);

}  // namespace foldrank
