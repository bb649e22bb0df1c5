#pragma once

// Harrell et al. (1982), JAMA 247:2543.

#include <cstdint>
#include <span>

#include "base/missing.hpp"
#include "survival/follow_up.hpp"

namespace foldrank {

/// Of the pairs in which one sample is known to have had the event first, the share in which it has the
/// higher score. Equal scores count half.
struct CIndex {
  double value = kMissing;  ///< Missing if there is no such pair.
  double error = kMissing;  ///< By the infinitesimal jackknife over patients, for scores that are fixed.
};

/// Every time and score must be present. `patient` numbers the patients from 0; without it, each sample is
/// one.
CIndex concordance(const FollowUp& follow_up, std::span<const double> score,
                   std::span<const std::uint32_t> patient = {});

}  // namespace foldrank
