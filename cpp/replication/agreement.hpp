#pragma once

// How far one study's findings hold in another. A finding is a gene or a gene set, so these read only a
// direction and a strength for each.

#include <cstddef>
#include <span>
#include <vector>

#include "replication/estimates.hpp"

namespace foldrank {

/// The other study confirms a finding if it has the same direction there, with a two-sided p-value under
/// this.
inline constexpr double kConfirmingP = 0.05;

/// One study's verdicts on a list that the studies share, missing where it has none.
struct Verdicts {
  std::vector<double> direction;  ///< Only its sign is read.
  std::vector<double> p;
  std::vector<double> rank;  ///< 1 is the strongest.
};

struct Confirmation {
  std::size_t shared = 0;  ///< How many have a verdict in both. The other counts are among these.
  std::size_t found = 0;
  std::size_t same_direction = 0;
  std::size_t confirmed = 0;
  std::size_t contradicted = 0;  ///< As confirmed, but in the other direction.
  /// What as many findings, drawn at random but with the same directions, would give.
  double same_direction_by_chance = 0;
  double confirmed_by_chance = 0;
};

/// `found` lists the findings of the first study.
Confirmation confirmation_of(const Verdicts& here, const Verdicts& there, std::span<const std::size_t> found);

/// For lists of growing length, how many are in the top of both studies with the same direction.
struct OverlapCurve {
  std::vector<double> length;
  std::vector<double> overlap;
  std::vector<double> by_chance;
};

/// The lists hold only what both studies have, and grow to half of that or to `longest`.
OverlapCurve overlap_curve(const Verdicts& here, const Verdicts& there, std::size_t longest);

/// Among the clearest changes that two studies have in common, how many go opposite ways.
struct Opposition {
  std::size_t clear = 0;
  std::size_t opposed = 0;
  bool looks_reversed = false;
};

Opposition opposition_of(const Verdicts& here, const Verdicts& there);

/// The line through one study's effects against another's.
struct EffectLine {
  double correlation = 0;
  double slope = 0;
  double intercept = 0;
};

EffectLine effect_line(const Estimates& here, const Estimates& there);

}  // namespace foldrank
