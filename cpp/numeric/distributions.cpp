#include "numeric/distributions.hpp"

#include <algorithm>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/polygamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <numbers>

#include "base/missing.hpp"

namespace foldrank {
namespace {

namespace math = boost::math;
namespace rules = boost::math::policies;

// Without promotion to long double, the native and WASM builds agree.
using Policy =
    rules::policy<rules::promote_double<false>, rules::domain_error<rules::ignore_error>,
                  rules::pole_error<rules::ignore_error>, rules::overflow_error<rules::ignore_error>,
                  rules::evaluation_error<rules::ignore_error>>;
using Fisher = math::fisher_f_distribution<double, Policy>;
using Student = math::students_t_distribution<double, Policy>;

/// The continued fraction that makes I_x(a, b) = x^a (1 − x)^b / (a B(a, b)) × it (DLMF 8.17.22).
/// It converges quickly for x below the mean, a/(a + b).
double beta_fraction(double x, double a, double b) {
  // Numerators and denominators of successive convergents, rescaled so that the last denominator is 1.
  double previous_top = 1;
  double previous_bottom = 1;
  double top = 1;
  double bottom = 1 - (a + b) * x / (a + 1);
  for (int step = 1; step < 1000; ++step) {
    const double m = step;
    const double even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
    const double odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1));
    previous_top = top + even * previous_top;
    previous_bottom = bottom + even * previous_bottom;
    const double scale = 1 / (previous_bottom + odd * bottom);
    const double next = (previous_top + odd * top) * scale;
    if (std::abs(next * bottom - top) <= 1e-15 * std::abs(top)) return next;
    previous_top *= scale;
    previous_bottom *= scale;
    top = next;
    bottom = 1;
  }
  return top;
}

/// Γ(a + ½)/Γ(a), by Stirling's series from a large enough a.
double half_step_gamma_ratio(double a) {
  double top = 1;
  double bottom = 1;
  while (a < 16) {
    top *= a;
    bottom *= a + 0.5;
    ++a;
  }
  const double r = 1 / (a * a);
  const double series = -1.0 / 8 + r * (1.0 / 192 + r * (-1.0 / 640 + r * (17.0 / 14336 - r * 31.0 / 18432)));
  return std::sqrt(a) * std::exp(series / a) * top / bottom;
}

/// P(|T| > t). Every feature needs one, and this is many times quicker than the general incomplete beta.
double t_outer_tails(double t, double df) {
  const double square = t * t;
  // The fraction loses digits in proportion to df, and a huge t would overflow.
  if (square >= 9 && (df > 1e5 || square > 1e100)) return 2 * math::cdf(math::complement(Student(df), t));
  const double a = df / 2;
  const double y = square / (df + square);
  const double front = t * t_density(t, df);
  if (square >= 9 || y > 0.3) return front * beta_fraction(df / (df + square), a, 0.5) / a;
  // Near the centre, the area within ±t is a series of positive terms (DLMF 8.17.8).
  double series = 1;
  double term = 1;
  for (int n = 0; term > 1e-17 * series; ++n) {
    term *= (a + 0.5 + n) * y / (1.5 + n);
    series += term;
  }
  return 1 - 2 * front * series;
}

/// F's upper tail where `df1` is a small whole number, as between groups. It is that at 1 or 2, and a
/// positive term for each 2 more (DLMF 8.17.21). Missing where the first term is too small to hold its
/// digits.
double f_tail_by_terms(double f, int df1, double df2) {
  const double a = df2 / 2;
  const double square = df1 * f;
  const double y = square / (df2 + square);
  const bool is_odd = df1 % 2 != 0;
  const double t = std::sqrt(square);
  double tail = is_odd ? t_outer_tails(t, df2) : std::exp(-a * std::log1p(square / df2));
  if (!(tail > 1e-280)) return kMissing;
  double term = is_odd ? 2 * t * t_density(t, df2) : tail * a * y;
  for (int reached = is_odd ? 1 : 2; reached < df1; reached += 2) {
    tail += term;
    term *= y * (df2 + reached) / (reached + 2);
  }
  return std::min(tail, 1.0);
}

}  // namespace

double normal_density(double z) {
  return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double probability) {
  if (is_missing(probability)) return kMissing;
  return -std::numbers::sqrt2 * math::erfc_inv(2 * probability, Policy());
}

double t_density(double t, double df) {
  return std::exp(-df / 2 * std::log1p(t * t / df)) * half_step_gamma_ratio(df / 2) *
         std::numbers::inv_sqrtpi / std::sqrt(df + t * t);
}

double t_upper_tail(double t, double df) {
  if (is_missing(t) || !(df > 0)) return kMissing;
  if (std::isinf(df)) return normal_cdf(-t);
  const double tail = t_outer_tails(std::abs(t), df) / 2;
  return t < 0 ? 1 - tail : tail;
}

double t_upper_quantile(double probability, double df) {
  if (is_missing(probability) || !(df > 0)) return kMissing;
  if (std::isinf(df)) return -normal_quantile(probability);
  if (df < 1 || probability < 1e-100 || probability > 0.25)
    return math::quantile(math::complement(Student(df), probability));
  // The log odds need a hundred of these for each comparison. The log of the tail is concave in log t, so
  // Newton's method is sure, and several times quicker than the general inverse.
  double t = -normal_quantile(probability);
  t += t * (t * t + 1) / (4 * df);
  for (double step = 1; std::abs(step) > 1e-8;) {
    const double tail = t_upper_tail(t, df);
    step = std::log(tail / probability) * tail / (t * t_density(t, df));
    t *= std::exp(step);
  }
  return t;
}

double t_two_sided_p(double t, double df) { return 2 * t_upper_tail(std::abs(t), df); }

double f_upper_tail(double f, double df1, double df2) {
  if (is_missing(f) || !(df1 > 0) || !(df2 > 0)) return kMissing;
  if (std::isinf(f)) return 0;
  if (std::isinf(df2)) return math::gamma_q(df1 / 2, df1 * f / 2, Policy());
  if (std::isinf(df1)) return math::gamma_p(df2 / 2, df2 / f / 2, Policy());
  if (df1 <= 100 && df1 == std::floor(df1) && f > 0) {
    const double tail = f_tail_by_terms(f, static_cast<int>(df1), df2);
    if (!is_missing(tail)) return tail;
  }
  const double total = df2 + df1 * f;
  return df1 * f > df2 ? math::ibeta(df2 / 2, df1 / 2, df2 / total, Policy())
                       : math::ibetac(df1 / 2, df2 / 2, df1 * f / total, Policy());
}

double f_log_upper_tail(double f, double df1, double df2) {
  const double tail = f_upper_tail(f, df1, df2);
  if (!(tail < 1e-290)) return std::log(tail);
  const double a = df2 / 2;
  const double b = df1 / 2;
  const double x = df2 / (df2 + df1 * f);
  const double log_beta = std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  return a * std::log(x) + b * std::log1p(-x) - log_beta + std::log(beta_fraction(x, a, b) / a);
}

double f_density(double f, double df1, double df2) {
  if (std::isinf(df2)) return df1 / 2 * math::gamma_p_derivative(df1 / 2, df1 * f / 2, Policy());
  return math::pdf(Fisher(df1, df2), f);
}

double f_upper_quantile(double probability, double df1, double df2) {
  if (std::isinf(df2)) return 2 / df1 * math::gamma_q_inv(df1 / 2, probability, Policy());
  return math::quantile(math::complement(Fisher(df1, df2), probability));
}

double f_lower_quantile(double probability, double df1, double df2) {
  if (std::isinf(df2)) return 2 / df1 * math::gamma_p_inv(df1 / 2, probability, Policy());
  return math::quantile(Fisher(df1, df2), probability);
}

double digamma(double x) { return is_missing(x) ? kMissing : math::digamma(x, Policy()); }
double trigamma(double x) { return is_missing(x) ? kMissing : math::trigamma(x, Policy()); }
double tetragamma(double x) { return is_missing(x) ? kMissing : math::polygamma(2, x, Policy()); }

}  // namespace foldrank
