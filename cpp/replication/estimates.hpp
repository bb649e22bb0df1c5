#pragma once

#include <cstddef>
#include <vector>

namespace foldrank {

/// One study's answer for each of a list of genes that all the studies share. A gene that it lacks is
/// missing.
struct Estimates {
  std::vector<double> effect;
  std::vector<double> unscaled_se;  ///< The standard error is this times `sd`.
  std::vector<double> sd;           ///< The moderated standard deviation of a sample.
  std::vector<double> df;           ///< Of `sd`. It may be infinite.
};

/// Whether the study gives the gene an effect, with an error above 0.
bool has_estimate(const Estimates& study, std::size_t gene);

/// These are missing where there is no estimate.
std::vector<double> standard_errors(const Estimates& study);
std::vector<double> t_statistics(const Estimates& study);

/// Effects in standard deviations (Hedges' g), which platforms with different scales have in common. Their
/// errors allow for that of the standard deviation (Hedges and Olkin 1985).
Estimates standardised(const Estimates& study);

/// What a forest plot shows of one study: each effect with its 95% interval.
struct Intervals {
  std::vector<double> effect;
  std::vector<double> se;
  std::vector<double> low;
  std::vector<double> high;
};

Intervals intervals_of(const Estimates& study);

}  // namespace foldrank
