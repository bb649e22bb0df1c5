#pragma once

// The default model: ridge regression on the strongest features, which shrinks the weaker of them the more.
//
// A prognosis is mostly spread thinly over many correlated genes, where a plain sum of the strongest is hard
// to beat and the lasso does badly. Two groups may instead differ in one or two genes, which a plain sum
// drowns. Giving each coefficient a prior spread of its feature's strength squared serves both: like
// strengths give like weights, and an outstanding feature leads.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "signature/training.hpp"

namespace foldrank {

/// For each sample and feature. The first is so heavy that correlations count for little; it is the usual
/// choice.
inline constexpr std::array kPanelPenalties{0.4, 0.08, 0.016, 0.003};

/// Each feature's score statistic, lessened for a feature that hardly varies. Such a one is mostly noise, and
/// is the first to fail on another platform.
std::vector<double> panel_strengths(const Training& training);

/// A model of these rows for each of kPanelPenalties.
std::vector<LinearScore> fit_panels(const Training& training, std::span<const std::uint32_t> rows,
                                    std::span<const double> strengths);

}  // namespace foldrank
