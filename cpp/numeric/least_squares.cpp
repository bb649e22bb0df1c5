#include "numeric/least_squares.hpp"

#include <Eigen/QR>

namespace foldrank {

std::vector<double> least_squares(std::span<const double> columns, std::span<const double> y) {
  using Eigen::MatrixXd;
  using Eigen::VectorXd;
  const Eigen::ColPivHouseholderQR<MatrixXd> qr(
      Eigen::Map<const MatrixXd>(columns.data(), y.size(), columns.size() / y.size()));
  const VectorXd coefficients = qr.solve(Eigen::Map<const VectorXd>(y.data(), y.size()));
  return {coefficients.begin(), coefficients.end()};
}

}  // namespace foldrank
