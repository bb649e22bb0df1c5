#pragma once

// Values that were written on a scale of their own, brought to one that preparation knows.

#include <span>

#include "base/matrix.hpp"

namespace foldrank {

/// Whether 2^x - 1 is a whole number in every cell, as far as the cells' decimals can show, and in far more
/// of them than chance would allow.
bool are_logged_counts(std::span<const double> cells);

/// Turns log2(count + 1) back into counts.
void unlog_counts(Matrix& values);

}  // namespace foldrank
