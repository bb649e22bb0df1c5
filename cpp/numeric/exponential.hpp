#pragma once

#include <span>

namespace foldrank {

/// std::exp of each value, in place and two at a time, to within two units in the last place.
void exponentiate(std::span<double> values);

}  // namespace foldrank
