#pragma once

// Regression by maximum likelihood, for any model in which a sample enters by one linear predictor.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/missing.hpp"
#include "numeric/pack.hpp"

namespace foldrank {

class Likelihood {
 public:
  Likelihood(const Likelihood&) = default;
  Likelihood(Likelihood&&) = default;
  virtual ~Likelihood() = default;

  /// Gives the log-likelihood of these linear predictors. The other members then describe that point.
  virtual double move_to(std::span<const double> predictor) = 0;
  /// The information is X'WX − M'M, with weight() as W. This appends the column of M for a column of X.
  virtual void append_means(std::span<const double> /*column*/, std::vector<double>& /*means*/) const {}
  /// Sets `results` to (W − A)X, where M'M is X'AX, so that X' times that is the information.
  virtual void inform(std::span<const Pack> columns, std::span<Pack> results) const;

  /// Observed less expected: the derivative by each sample's predictor.
  std::span<const double> residual() const { return residual_; }
  std::span<const double> weight() const { return weight_; }
  std::size_t samples() const { return residual_.size(); }

 protected:
  explicit Likelihood(std::size_t samples) : residual_(samples), weight_(samples) {}

  std::vector<double> residual_;
  std::vector<double> weight_;
};

/// The last column is the one of interest, and the others are adjusted for.
struct Regression {
  std::vector<double> coefficients;  ///< A column that earlier ones can stand for keeps its start.
  double error = kMissing;           ///< The last coefficient's standard error. Missing if it has none.
  bool aliased = false;              ///< Whether that is because the other columns can stand for it.
};

/// A likelihood, and what its last move gave.
struct Standing {
  const Likelihood& likelihood;
  double reached;
};

/// Newton's method, which can be run again and again without allocating again.
class Maximiser {
 public:
  /// `columns` lie one after another, and should be centred. The likelihood is left at the result, or all
  /// but.
  /// A caller who fits many last columns from one start can pass a copy of the likelihood that stands there.
  Regression fit(Likelihood& likelihood, std::span<const double> columns, std::vector<double> start,
                 const Standing* at_start = nullptr);
  /// Moves the likelihood to these coefficients, and gives its logarithm there.
  double move(Likelihood& likelihood, std::span<const double> columns, std::span<const double> coefficients);

 private:
  /// A column as its usual value and what departs from that, which for an indicator is little.
  struct Sparse {
    double usual = 0;
    std::vector<std::uint32_t> samples;
    std::vector<double> excess;
  };

  void lay_out(std::span<const double> columns, std::size_t samples);
  void inform_few(const Likelihood& likelihood, std::span<const double> columns);
  void inform_many(const Likelihood& likelihood);
  double find_step(const Likelihood& likelihood, std::span<const double> columns);

  std::vector<double> predictor_, weighted_, means_, step_;
  /// The information's lower triangle and then its Cholesky factor, and the diagonal of X'WX.
  std::vector<double> factor_, whole_;
  /// Many columns are also held in these two forms.
  std::vector<Sparse> sparse_;
  std::vector<Pack> panels_;
  std::vector<Pack> informed_;
};

}  // namespace foldrank
