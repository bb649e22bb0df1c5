#pragma once

// The models that tuning chooses between. Their number and order follow from the options alone, so that each
// has its like in every fold.

#include <boost/describe/enum.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "signature/training.hpp"

namespace foldrank {

/// See panel.hpp, centroids.hpp (for dda and nsc, which need groups) and elastic_net.hpp.
BOOST_DEFINE_ENUM_CLASS(SignatureModel, panel, dda, nsc, net)

struct CandidateOptions {
  SignatureModel model = SignatureModel::panel;
  /// Numbers of features, in ascending order. The elastic net may stop a little short of one.
  std::vector<std::uint32_t> sizes = {};
  /// The threshold of nsc, or the penalty of net. It gives one candidate, of whatever size.
  std::optional<double> penalty = std::nullopt;
  double alpha = 0.5;
};

/// The size that each candidate aims at; 0 where the penalty decides.
std::vector<std::uint32_t> candidate_sizes(const CandidateOptions& options);

/// `rank` is a ranking method's, of the same training columns. Without it, the model chooses its own
/// features. Shrunken centroids and the elastic net always do, so for them it narrows the field to four times
/// the size.
std::vector<LinearScore> fit_candidates(const Matrix& matrix, const Outcome& outcome,
                                        std::span<const std::uint32_t> columns,
                                        const CandidateOptions& options,
                                        const std::optional<std::vector<double>>& rank);

/// The candidate whose held-out scores follow the outcome best, of all or of those of one size.
///
/// The best is often only the luckiest, so the panel keeps to a usual choice of its largest size. For times
/// that is the plain sum, unless another leads by three standard errors, which allows for some forty rivals.
/// For groups, which mostly tell more, it is the first ridge regression, unless another leads by one.
std::size_t choose_candidate(const Outcome& outcome, const std::vector<std::vector<double>>& held_out,
                             const CandidateOptions& options, std::optional<std::uint32_t> size);

}  // namespace foldrank
