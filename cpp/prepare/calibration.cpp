#include "prepare/calibration.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

#include "base/missing.hpp"
#include "base/problem.hpp"
#include "numeric/summary.hpp"
#include "prepare/nanostring.hpp"
#include "prepare/slices.hpp"

namespace foldrank {
namespace {

/// The decomposition takes time by the cube of this, and is one step.
constexpr Eigen::Index kMostRepeats = 600;

/// Each specimen's columns.
using Specimens = std::map<int, std::vector<std::size_t>>;

/// Helmert's contrasts: an orthonormal basis of the differences within specimens.
void differences_of(std::span<const double> row, const Specimens& specimens, Eigen::VectorXd& differences) {
  Eigen::Index next = 0;
  for (const auto& [code, columns] : specimens) {
    double total = row[columns[0]];
    for (std::size_t k = 1; k < columns.size(); ++k) {
      const auto before = static_cast<double>(k);
      differences[next++] = (before * row[columns[k]] - total) / std::sqrt(before * (before + 1));
      total += row[columns[k]];
    }
  }
}

}  // namespace

Steps<Calibration> learn_calibration(const Matrix& values, std::vector<int> replicates, std::size_t count) {
  if (replicates.size() != values.columns()) throw std::invalid_argument("The replicates do not fit");
  Specimens specimens;
  Eigen::Index repeats = 0;
  for (std::size_t j = 0; j < replicates.size(); ++j) {
    if (replicates[j] < 0) continue;
    repeats += specimens.contains(replicates[j]) ? 1 : 0;
    specimens[replicates[j]].push_back(j);
  }
  if (repeats > kMostRepeats) throw ProblemError({.cause = "Calibration stops at 600 repeated runs."});
  std::vector<std::size_t> all(values.rows());
  std::iota(all.begin(), all.end(), 0);
  Calibration calibration;
  calibration.rows = complete_rows(values, all);
  if (repeats == 0) co_return calibration;

  Eigen::VectorXd differences(repeats);
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(repeats, repeats);
  for (const std::size_t row : calibration.rows) {
    if (row % 64 == 0) co_yield share_done(row, values.rows());
    differences_of(values.row(row), specimens, differences);
    for (Eigen::Index k = 0; k < repeats; ++k) products.col(k) += differences[k] * differences;
    calibration.centres.push_back(mean(values.row(row)));
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(products);
  for (Eigen::Index k = repeats - 1; k >= 0 && calibration.directions.size() < count; --k) {
    const double squares = solver.eigenvalues()[k];
    if (!(squares > 1e-12 * solver.eigenvalues()[repeats - 1])) break;
    auto& direction = calibration.directions.emplace_back();
    for (const std::size_t row : calibration.rows) {
      differences_of(values.row(row), specimens, differences);
      direction.push_back(differences.dot(solver.eigenvectors().col(k)) / std::sqrt(squares));
    }
  }
  co_return calibration;
}

void calibrate(Matrix& values, const Calibration& calibration) {
  const auto& [rows, centres, directions] = calibration;
  require_rows(values, rows);
  for (const std::vector<double>& direction : directions) {
    if (direction.size() != rows.size() || centres.size() != rows.size())
      throw std::invalid_argument("The directions do not fit");
    std::vector<double> amounts(values.columns());
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const auto row = values.row(rows[k]);
      for (std::size_t j = 0; j < row.size(); ++j)
        amounts[j] += is_missing(row[j]) ? 0 : direction[k] * (row[j] - centres[k]);
    }
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const auto row = values.row(rows[k]);
      for (std::size_t j = 0; j < row.size(); ++j) row[j] -= direction[k] * amounts[j];
    }
  }
}

}  // namespace foldrank
