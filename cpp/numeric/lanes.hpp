#pragma once

#include <cstddef>
#include <span>

namespace foldrank {

/// Two doubles that arithmetic treats at once, for the hottest loops: compilers may not reorder sums.
using Lanes = double __attribute__((vector_size(16)));
/// What comparing Lanes gives: all bits set in each lane where the comparison holds.
using LaneMask = decltype(Lanes{} < Lanes{});

/// The values where the mask is set, and 0 elsewhere.
inline Lanes where(LaneMask mask, Lanes values) {
  return __builtin_bit_cast(Lanes, mask & __builtin_bit_cast(LaneMask, values));
}

// NOLINTNEXTLINE(misc-redundant-expression): false for NaN
inline LaneMask is_present(Lanes values) { return values == values; }

/// A constant that the compiler cannot see. V8 builds a vector that it can see afresh at every use, which
/// costs more than the arithmetic, whereas this is made once, before any loop.
inline Lanes held(double value) {
  asm("" : "+r"(value));
  return Lanes{value, value};
}

inline Lanes load_lanes(const double* values) {
  Lanes both;
  __builtin_memcpy(&both, values, sizeof both);
  return both;
}

inline void store_lanes(Lanes values, double* to) { __builtin_memcpy(to, &values, sizeof values); }

inline Lanes magnitude(Lanes values) { return __builtin_elementwise_abs(values); }

/// These two give `a` where either is missing.
inline Lanes lower_of(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes higher_of(Lanes a, Lanes b) { return a < b ? b : a; }

inline double total(Lanes values) { return values[0] + values[1]; }

/// Calls visit(Lanes) for the values in turn. An odd last one is paired with `filler`.
template <class Visit>
void for_each_two(std::span<const double> values, double filler, Visit visit) {
  std::size_t i = 0;
  for (; i + 1 < values.size(); i += 2) visit(load_lanes(&values[i]));
  if (i < values.size()) visit(Lanes{values[i], filler});
}

}  // namespace foldrank
