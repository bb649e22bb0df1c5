#pragma once

// Logistic and Cox regression that minimise −log-likelihood / samples + penalty × (alpha × Σ|b| + (1 − alpha)
// × Σb² / 2) over the coefficients b of standardised features. Friedman, Hastie and Tibshirani (2010), J Stat
// Softw 33(1).

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "signature/training.hpp"

namespace foldrank {

class ElasticNet {
 public:
  /// It starts with no feature, and may choose among `rows`, none of which may be constant.
  ElasticNet(const Training& training, std::vector<std::uint32_t> rows, double alpha);

  /// The least penalty at which no feature is chosen.
  double first_penalty() const { return first_penalty_; }
  /// Moves to the fit at a penalty, which is quick from one a little higher. It stops once no step changes
  /// the predictor by as much as `tolerance`, as a weighted mean square.
  void descend_to(double penalty, double tolerance);

  std::size_t size() const;
  /// How much of the log-likelihood of no feature has been made good.
  double explained() const { return 1 - log_likelihood_ / null_log_likelihood_; }
  LinearScore model() const;

 private:
  /// A feature that is being fitted.
  struct Term {
    std::uint32_t row;
    std::vector<double> values;
    double coefficient = 0;
    double before = 0;  ///< The coefficient before the present step.
    double mean = 0;
    double variance = 0;  ///< The weighted sum of squares about `mean`; missing until a sweep needs it.

    void weigh(std::span<const double> weights);
  };
  /// A feature that is not, with its product with the residuals of its last look.
  struct Waiting {
    std::uint32_t row;
    double product;
    std::size_t look;
  };
  /// The centred residuals at a call of admit, and how many features were last looked at then.
  struct Look {
    std::vector<double> residuals;
    std::size_t features;
  };

  bool admit(double least_product);
  void fit_terms(double penalty, double tolerance);
  double sweep(double penalty, bool all);
  double cost(double penalty);

  const Training* training_;
  double alpha_;
  double first_penalty_ = 0;
  double penalty_ = 0;
  std::unique_ptr<Likelihood> likelihood_;
  double log_likelihood_ = 0;
  double null_log_likelihood_ = 0;
  double intercept_ = 0;
  std::vector<Term> terms_;
  std::vector<Waiting> waiting_;
  std::vector<double> predictor_;
  std::vector<double> working_;  ///< The residuals of the weighted least squares.
  std::vector<Look> looks_;
};

}  // namespace foldrank
