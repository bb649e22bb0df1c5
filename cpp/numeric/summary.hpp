#pragma once

// Summaries of values that are all present. Each gives kMissing when there are too few.

#include <cstddef>
#include <span>
#include <vector>

namespace foldrank {

/// Turns a median absolute deviation into a normal's standard deviation, to the digits that R uses.
inline constexpr double kNormalMadScale = 1.4826;

/// Adds to `total`, and adds what that rounds away to `error` (Knuth's two-sum).
template <class Value>
void add_exactly(Value& total, Value& error, Value value) {
  const Value next = total + value;
  const Value taken = next - total;
  error += (total - (next - taken)) + (value - taken);
  total = next;
}

/// A running sum that keeps its rounding error, to agree with R's 80-bit sums.
class Sum {
 public:
  Sum& operator+=(double value) {
    add_exactly(total_, error_, value);
    return *this;
  }
  double value() const;

 private:
  double total_ = 0;
  double error_ = 0;
};

std::vector<double> present_values(std::span<const double> values);

std::size_t count_present(std::span<const double> values);
bool any_up_to(std::span<const double> values, double bound);
/// Whether there are values, and they are all equal.
bool is_level(std::span<const double> values);

double sum(std::span<const double> values);
double mean(std::span<const double> values);
double mean_of_present(std::span<const double> values);
/// Two-pass, divisor count − 1, and exactly 0 when the values are all equal.
double variance(std::span<const double> values);

/// R's default quantile (type 7) of values in ascending order.
double sorted_quantile(std::span<const double> sorted, double level);
/// These two reorder `values`, and take linear time.
double quantile_in_place(std::span<double> values, double level);
double median_in_place(std::span<double> values);
/// Unscaled. It overwrites `values`.
double median_absolute_deviation(std::span<double> values);

inline double quantile(std::vector<double> values, double level) { return quantile_in_place(values, level); }
inline double median(std::vector<double> values) { return median_in_place(values); }
/// Drops ⌊count × fraction⌋ values from each end.
double trimmed_mean(std::vector<double> values, double fraction);

}  // namespace foldrank
