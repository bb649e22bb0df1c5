#include "quality/components.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "numeric/random.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// As a share of the total variance.
constexpr double kNegligible = 1e-13;
constexpr Index kStepsPerRound = 40;

/// Samples in rows.
MatrixXd centred_features(const Matrix& values) {
  MatrixXd centred(values.columns(), values.rows());
  for (std::size_t i = 0; i < values.rows(); ++i) {
    const double centre = mean(present_values(values.row(i)));
    std::ranges::transform(values.row(i), centred.col(static_cast<Index>(i)).begin(),
                           [&](double value) { return is_missing(value) ? 0 : value - centre; });
  }
  return centred;
}

/// Lanczos iteration on X·Xᵀ, where X has norm 1. A full decomposition costs the cube of the number of
/// samples, and Eigen has no solver for a few eigenvectors alone.
class Lanczos {
 public:
  explicit Lanczos(const MatrixXd& data) : data_(data), basis_(data.rows(), 0) {}

  /// Adds a vector to the basis. True once the `wanted` largest eigenvalues have converged, or it spans every
  /// sample.
  bool step(Index wanted) {
    if (steps_ == basis_.cols()) make_room(std::min(data_.rows(), steps_ + kStepsPerRound));
    extend(steps_++);
    if (steps_ < basis_.cols()) return false;
    solver_.computeFromTridiagonal(diagonal_, below_.head(steps_ - 1));
    return steps_ == data_.rows() || largest_residual(wanted) <= kNegligible;
  }

  /// The number of steps is not known beforehand, but is seldom over two rounds.
  double progress() const { return share_done(steps_, steps_ + kStepsPerRound); }

  /// Rank 0 is the largest.
  double eigenvalue(Index rank) const { return solver_.eigenvalues()(basis_.cols() - 1 - rank); }
  VectorXd eigenvector(Index rank) const {
    return basis_ * solver_.eigenvectors().col(basis_.cols() - 1 - rank);
  }

 private:
  void make_room(Index size) {
    basis_.conservativeResize(Eigen::NoChange, size);
    diagonal_.conservativeResize(size);
    below_.conservativeResize(size);
  }

  void extend(Index step) {
    if (step == 0 || below_(step - 1) == 0) start_afresh(step);
    basis_.col(step) = next_.normalized();
    next_.noalias() = data_ * (data_.transpose() * basis_.col(step));
    diagonal_(step) = next_.dot(basis_.col(step));
    orthogonalise(step + 1);
    below_(step) = next_.norm() > kNegligible ? next_.norm() : 0;
  }

  void start_afresh(Index step) {
    next_.resize(data_.rows());
    for (double& value : next_) value = random_.normal();
    orthogonalise(step);
  }

  /// Twice, since once leaves rounding errors that grow from step to step.
  void orthogonalise(Index steps) {
    const auto known = basis_.leftCols(steps);
    for (int pass = 0; pass < 2; ++pass) next_ -= known * (known.transpose() * next_);
  }

  double largest_residual(Index wanted) const {
    const Index last = basis_.cols() - 1;
    return below_(last) *
           solver_.eigenvectors().row(last).tail(std::min(wanted, last + 1)).cwiseAbs().maxCoeff();
  }

  const MatrixXd& data_;
  Index steps_ = 0;
  MatrixXd basis_;
  VectorXd diagonal_;
  VectorXd below_;
  VectorXd next_;
  Eigen::SelfAdjointEigenSolver<MatrixXd> solver_;
  Random random_{1};
};

}  // namespace

Steps<std::vector<PrincipalComponent>> principal_components(const Matrix& values, std::size_t most) {
  MatrixXd centred = centred_features(values);
  const double norm = centred.norm();
  const Index wanted = std::min({static_cast<Index>(most), centred.rows(), kStepsPerRound});
  if (!(norm > 0) || !std::isfinite(norm) || wanted == 0) co_return {};
  centred /= norm;
  Lanczos lanczos(centred);
  while (!lanczos.step(wanted)) co_yield lanczos.progress();

  std::vector<PrincipalComponent> components;
  for (Index rank = 0; rank < wanted && lanczos.eigenvalue(rank) > kNegligible; ++rank) {
    const double share = lanczos.eigenvalue(rank);
    VectorXd scores = lanczos.eigenvector(rank) * (norm * std::sqrt(share));
    if (-scores.minCoeff() > scores.maxCoeff()) scores = -scores;
    components.push_back({.scores = {scores.begin(), scores.end()}, .variance_share = share});
  }
  co_return components;
}

}  // namespace foldrank
