#pragma once

// The default model: a panel of the strongest features, with weights of one of two kinds.
//
// A prognosis is mostly spread thinly over many correlated genes. There a plain sum, each gene weighted by
// its strength, is hard to beat, and the lasso does badly. Two groups may instead differ in one or two genes,
// which a plain sum drowns. Ridge regression with a prior spread of each feature's strength squared lets
// those lead.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "signature/training.hpp"

namespace foldrank {

/// Of the ridge regressions, for each sample and feature. Under the first, correlations count for little.
inline constexpr std::array kPanelPenalties{0.4, 0.08, 0.016, 0.003};
inline constexpr std::size_t kPanelKinds = 1 + kPanelPenalties.size();

/// Each feature's score statistic. For groups it is lessened for a feature that hardly varies, which can part
/// a few samples perfectly by chance.
std::vector<double> panel_strengths(const Training& training);

/// The plain sum of these rows, and then a ridge regression for each of kPanelPenalties.
std::vector<LinearScore> fit_panels(const Training& training, std::span<const std::uint32_t> rows,
                                    std::span<const double> strengths);

}  // namespace foldrank
