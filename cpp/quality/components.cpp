#include "quality/components.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "base/missing.hpp"
#include "numeric/dot.hpp"
#include "numeric/random.hpp"
#include "numeric/summary.hpp"
#include "quality/panels.hpp"

namespace foldrank {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// As a share of the total variance.
constexpr double kNegligible = 1e-13;
constexpr Index kStepsPerRound = 40;

/// Up to this many samples, forming X·Xᵀ once is quicker than multiplying by X twice in every step.
constexpr Index kMostSquared = 640;

/// Puts 0 for a missing value. Gives the sum of squares.
FOLDRANK_HOT double centre(std::span<double> row) {
  const double mean = mean_of_present(row);
  for (double& value : row) value = is_missing(value) ? 0 : value - mean;
  return dot(row, row);
}

/// Adds four rows, each times its product with the vector. They are read from memory once for both.
FOLDRANK_HOT void add_along(const std::array<const double*, 4>& rows, std::span<const double> vector,
                            std::span<double> sums) {
  const std::size_t size = vector.size();
  std::array<Lanes, 4> products{};
  for (std::size_t j = 0; j + 1 < size; j += 2) {
    for (std::size_t k = 0; k < 4; ++k) products[k] += load_lanes(&vector[j]) * load_lanes(rows[k] + j);
  }
  std::array<double, 4> along{};
  for (std::size_t k = 0; k < 4; ++k)
    along[k] = total(products[k]) + (size % 2 == 0 ? 0 : vector.back() * rows[k][size - 1]);
  for (std::size_t j = 0; j < size; ++j)
    sums[j] +=
        (along[0] * rows[0][j] + along[1] * rows[1][j]) + (along[2] * rows[2][j] + along[3] * rows[3][j]);
}

/// X·Xᵀ, where X has the samples in rows.
struct Products {
  MatrixXd square;
  Matrix centred;  ///< Xᵀ, where the square is not formed.
  double trace = 0;

  Index samples() const { return std::max(square.rows(), static_cast<Index>(centred.columns())); }
  VectorXd times(const VectorXd& vector) const {
    if (centred.rows() == 0) return square * vector;
    const std::vector<double> none(centred.columns());
    const auto row = [&](std::size_t i) { return i < centred.rows() ? centred.row(i).data() : none.data(); };
    VectorXd sums = VectorXd::Zero(vector.size());
    for (std::size_t i = 0; i < centred.rows(); i += 4) {
      add_along({row(i), row(i + 1), row(i + 2), row(i + 3)}, {vector.data(), none.size()},
                {sums.data(), none.size()});
    }
    return sums;
  }
};

Steps<Products> products_of(Matrix centred) {
  const auto samples = static_cast<Index>(centred.columns());
  double trace = 0;
  for (std::size_t i = 0; i < centred.rows(); ++i) trace += centre(centred.row(i));
  if (samples > kMostSquared) co_return {{}, std::move(centred), trace};
  const Panels panels = Panels::of_columns(centred);
  MatrixXd square(samples, samples);
  for (std::size_t first = 0; first < panels.count(); ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      const Tile tile = sum_pairs(panels[first], panels[second], std::multiplies{});
      panels.for_each_pair(first, second, [&](std::size_t a, std::size_t b) {
        square(static_cast<Index>(a), static_cast<Index>(b)) =
            square(static_cast<Index>(b), static_cast<Index>(a)) = tile.at(a, b);
      });
    }
    co_yield share_done(first * first, panels.count() * panels.count());
  }
  co_return {std::move(square), {}, trace};
}

/// Lanczos iteration on the products, scaled to a trace of 1. A full decomposition costs the cube of the
/// number of samples, and Eigen has no solver for a few eigenvectors alone.
class Lanczos {
 public:
  explicit Lanczos(const Products& products) : products_(products), basis_(products.samples(), 0) {}

  /// Adds a vector to the basis. True once the `wanted` largest eigenvalues have converged, or it spans every
  /// sample.
  bool step(Index wanted) {
    if (steps_ == basis_.cols()) make_room(std::min(basis_.rows(), steps_ + kStepsPerRound));
    extend(steps_++);
    if (steps_ < basis_.cols()) return false;
    solver_.computeFromTridiagonal(diagonal_, below_.head(steps_ - 1));
    return steps_ == basis_.rows() || largest_residual(wanted) <= kNegligible;
  }

  /// The number of steps is not known beforehand, but is seldom over two rounds.
  double progress() const { return share_done(steps_, steps_ + kStepsPerRound); }

  /// Whether the last step ended a round, after which the eigenvalues are known from below.
  bool has_estimates() const { return steps_ == basis_.cols(); }
  /// What the largest eigenvalue may yet rise to.
  double ceiling() const { return eigenvalue(0) + largest_residual(1); }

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
    next_ = products_.times(basis_.col(step)) / products_.trace;
    diagonal_(step) = next_.dot(basis_.col(step));
    orthogonalise(step + 1);
    below_(step) = next_.norm() > kNegligible ? next_.norm() : 0;
  }

  void start_afresh(Index step) {
    next_.resize(basis_.rows());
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

  const Products& products_;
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
  const Products products = co_await part(products_of(values.clone()), 0, 0.5);
  const double norm = std::sqrt(products.trace);
  const Index wanted = std::min({static_cast<Index>(most), products.samples(), kStepsPerRound});
  if (!(norm > 0) || !std::isfinite(norm) || wanted == 0) co_return {};
  Lanczos lanczos(products);
  while (!lanczos.step(wanted)) co_yield (1 + lanczos.progress()) / 2;

  std::vector<PrincipalComponent> components;
  for (Index rank = 0; rank < wanted && lanczos.eigenvalue(rank) > kNegligible; ++rank) {
    const double share = lanczos.eigenvalue(rank);
    VectorXd scores = lanczos.eigenvector(rank) * (norm * std::sqrt(share));
    if (-scores.minCoeff() > scores.maxCoeff()) scores = -scores;
    components.push_back({.scores = {scores.begin(), scores.end()}, .variance_share = share});
  }
  co_return components;
}

Steps<std::size_t> count_above_components(Matrix values, std::vector<double> shares) {
  const Products products = co_await part(products_of(std::move(values)), 0, 0.5);
  const Index wanted = std::min({std::ssize(shares), products.samples(), kStepsPerRound});
  if (!(products.trace > 0) || !std::isfinite(products.trace) || wanted == 0) co_return 0;
  Lanczos lanczos(products);
  while (true) {
    const bool has_converged = lanczos.step(wanted);
    co_yield (1 + lanczos.progress()) / 2;
    if (!lanczos.has_estimates()) continue;
    Index above = 0;
    while (above < wanted && lanczos.eigenvalue(above) > kNegligible &&
           shares[above] > lanczos.eigenvalue(above))
      ++above;
    if (has_converged || above == 0 || shares[above - 1] > lanczos.ceiling()) co_return above;
  }
}

}  // namespace foldrank
