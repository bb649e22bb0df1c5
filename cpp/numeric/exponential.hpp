#pragma once

#include <span>

namespace foldrank {

/// std::exp of each value, in place and two at a time, to within two units in the last place. Results
/// within a factor of two of the limits of normal doubles may be 0 or infinite already.
void exponentiate(std::span<double> values);
/// The same for std::exp2.
void raise_two_to(std::span<double> values);
/// std::log of each value, in place and two at a time, to within two units in the last place.
void take_logarithms(std::span<double> values);

}  // namespace foldrank
