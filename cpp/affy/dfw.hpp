#pragma once

#include <span>

namespace foldrank {

/// The distribution-free weighted summary of a probe set (Chen et al. 2007), with the constants of xps.
/// `probes` holds log2 values, probe after probe. `expression` has one value for each of two or more arrays.
void summarise_dfw(std::span<const double> probes, std::span<double> expression);

}  // namespace foldrank
