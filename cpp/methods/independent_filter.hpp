#pragma once

#include <span>
#include <vector>

namespace foldrank {

/// False discovery rates without the features of lowest mean, whose own are missing (Bourgon, Gentleman and
/// Huber 2010). As in DESeq2, as few are left out as give nearly the most discoveries at a rate of 0.1.
std::vector<double> filtered_discovery_rates(std::span<const double> p, std::span<const double> means);

}  // namespace foldrank
