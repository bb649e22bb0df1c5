#include "numeric/summary.hpp"

#include <algorithm>
#include <bit>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {
namespace {

struct Position {
  std::size_t below;
  double fraction;
};

Position quantile_position(std::size_t count, double level) {
  // Counted from 1 as R does, so that the rounding is the same.
  const double position = 1 + static_cast<double>(count - 1) * level;
  const double whole = std::floor(position);
  return {static_cast<std::size_t>(whole) - 1, position - whole};
}

/// Moves the values that pass to the front, and counts them. It has no branch for a processor to mispredict.
template <class Test>
std::size_t move_forward(std::span<double> values, Test passes) {
  std::size_t passed = 0;
  for (double& value : values) {
    const double held = value;
    value = values[passed];
    values[passed] = held;
    passed += static_cast<std::size_t>(passes(held));
  }
  return passed;
}

/// As std::nth_element, which finishes the job, and bounds the time should the pivots be poor.
void select(std::span<double> values, std::size_t place) {
  constexpr std::size_t kFew = 4;
  for (auto rounds = 2 * std::bit_width(values.size()); rounds > 0 && values.size() > kFew; --rounds) {
    const auto [low, high] = std::minmax(values.front(), values.back());
    const double pivot = std::max(low, std::min(high, values[values.size() / 2]));
    std::size_t settled = move_forward(values, [pivot](double value) { return value < pivot; });
    if (place < settled) {
      values = values.first(settled);
      continue;
    }
    if (settled == 0) settled = move_forward(values, [pivot](double value) { return value <= pivot; });
    if (place < settled) return;
    values = values.subspan(settled);
    place -= settled;
  }
  std::ranges::nth_element(values, values.begin() + place);
}

/// Of term(values), as Sum would give it, but two at a time. `neutral` is a value whose term is 0.
template <class Term>
FOLDRANK_HOT double sum_of(std::span<const double> values, double neutral, Term term) {
  Lanes totals{}, errors{};
  for_each_two(values, neutral, [&](Lanes two) { add_exactly(totals, errors, term(two)); });
  double whole = totals[0];
  double error = total(errors);
  add_exactly(whole, error, totals[1]);
  return std::isfinite(whole) ? whole + error : whole;
}

double between(double low, double high, double fraction) {
  return low == high ? low : (1 - fraction) * low + fraction * high;
}

}  // namespace

double Sum::value() const { return std::isfinite(total_) ? total_ + error_ : total_; }

std::vector<double> present_values(std::span<const double> values) {
  std::vector<double> present(values.begin(), values.end());
  std::erase_if(present, [](double value) { return is_missing(value); });
  return present;
}

FOLDRANK_HOT std::size_t count_present(std::span<const double> values) {
  LaneMask counts{};
  for_each_two(values, kMissing, [&](Lanes two) { counts -= is_present(two); });
  return static_cast<std::size_t>(counts[0] + counts[1]);
}

FOLDRANK_HOT bool any_up_to(std::span<const double> values, double bound) {
  LaneMask found{};
  for_each_two(values, kMissing, [&](Lanes two) { found |= two <= bound; });
  return (found[0] | found[1]) != 0;
}

FOLDRANK_HOT bool is_level(std::span<const double> values) {
  if (values.empty() || values.front() != values.back()) return false;
  LaneMask differs{};
  for_each_two(values, values[0], [&, first = values[0]](Lanes two) { differs |= two != first; });
  return (differs[0] | differs[1]) == 0;
}

double sum(std::span<const double> values) {
  return sum_of(values, 0, [](Lanes two) { return two; });
}

double mean(std::span<const double> values) {
  return values.empty() ? kMissing : sum(values) / static_cast<double>(values.size());
}

double mean_of_present(std::span<const double> values) {
  return sum_of(values, 0, [](Lanes two) { return where(is_present(two), two); }) /
         static_cast<double>(count_present(values));
}

double variance(std::span<const double> values) {
  if (values.size() < 2) return kMissing;
  if (is_level(values)) return 0;
  const double centre = mean(values);
  return sum_of(values, centre, [&](Lanes two) { return (two - centre) * (two - centre); }) /
         static_cast<double>(values.size() - 1);
}

double sorted_quantile(std::span<const double> sorted, double level) {
  if (sorted.empty()) return kMissing;
  const auto [below, fraction] = quantile_position(sorted.size(), level);
  return fraction == 0 ? sorted[below] : between(sorted[below], sorted[below + 1], fraction);
}

double quantile_in_place(std::span<double> values, double level) {
  if (values.empty()) return kMissing;
  const auto [below, fraction] = quantile_position(values.size(), level);
  select(values, below);
  if (fraction == 0) return values[below];
  return between(values[below], std::ranges::min(values.subspan(below + 1)), fraction);
}

double median_in_place(std::span<double> values) { return quantile_in_place(values, 0.5); }

double median_absolute_deviation(std::span<double> values) {
  const double centre = median_in_place(values);
  for (double& value : values) value = std::abs(value - centre);
  return median_in_place(values);
}

double trimmed_mean(std::vector<double> values, double fraction) {
  const auto dropped = static_cast<std::size_t>(static_cast<double>(values.size()) * fraction);
  std::ranges::sort(values);
  return mean(std::span(values).subspan(dropped, values.size() - 2 * dropped));
}

}  // namespace foldrank
