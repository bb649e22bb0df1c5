#pragma once

// Meta-analysis of each gene's effects, as metafor's rma() does it with the methods "FE" and "REML".

#include <span>
#include <vector>

#include "replication/estimates.hpp"

namespace foldrank {

/// An inverse-variance weighted mean for each gene, with its normal test and 95% interval.
struct PooledEffect {
  std::vector<double> effect = {};
  std::vector<double> se = {};
  std::vector<double> low = {};
  std::vector<double> high = {};
  std::vector<double> p = {};
  std::vector<double> fdr = {};
};

struct Pooled {
  std::vector<double> studies = {};  ///< How many have an estimate. The gene is pooled over those.
  PooledEffect fixed = {};           ///< If every study has the same true effect.
  PooledEffect random = {};          ///< If their true effects scatter with the variance `tau2`.
  std::vector<double> tau2 = {};     ///< Missing, like `i2`, with fewer than two studies.
  std::vector<double> i2 = {};       ///< The per cent of an effect's variance that lies between studies.
};

Pooled pool_studies(std::span<const Estimates> studies);

}  // namespace foldrank
