#include "numeric/t_tails.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

#include "base/hot.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lanes.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

// Within half a step of a point up to 8, the first term left out is under 1e-16 of the tail, at any df
// from 1.
constexpr double kPointsPerUnit = 16;
constexpr double kReach = 8;
constexpr auto kPoints = static_cast<std::size_t>(kReach * kPointsPerUnit) + 1;
/// Adding this rounds to the nearest point, whose number is then in the low bits.
constexpr double kRounder = 0x1p52 / kPointsPerUnit;
constexpr std::size_t kMostMissing = 64;

}  // namespace

TTails::TTails(std::span<const double> df) : tables_(kMostMissing) {
  for (const double each : is_level(df) ? df.first(1) : df) {
    if (each > top_df_) [[unlikely]]
      top_df_ = each;
  }
}

/// The density f obeys (df + t²) f′ = −(df + 1) t f, which gives each of its terms from the two before.
FOLDRANK_HOT TTails::Series TTails::expand(double t, double df) {
  Series series{t_upper_tail(t, df)};
  double before = 0;
  double term = t_density(t, df);
  for (std::size_t power = 1; power < kTerms; ++power) {
    const auto k = static_cast<double>(power);
    series[power] = -term / k;
    const double next = -((df + 2 * k - 1) * t * term + (df + k - 1) * before) / ((df + t * t) * k);
    before = term;
    term = next;
  }
  return series;
}

FOLDRANK_HOT TTails::Table* TTails::table_for(double df) {
  const double missing = std::nearbyint(top_df_ - df);
  const bool is_kept = df >= 1 && missing >= 0 && missing < static_cast<double>(tables_.size()) &&
                       std::abs(top_df_ - df - missing) < 1e-9;
  if (!is_kept) return nullptr;
  Table& table = tables_[static_cast<std::size_t>(missing)];
  if (table.series.empty()) table = {df, std::vector<Series>(kPoints)};
  return table.df == df ? &table : nullptr;
}

double TTails::upper(double t, double df) {
  if (last_ == nullptr || last_->df != df) last_ = table_for(df);
  const double size = std::abs(t);
  if (last_ == nullptr || !(size < kReach)) return t_upper_tail(t, df);
  const double shifted = size + kRounder;
  const double point = shifted - kRounder;
  Series& series = last_->series[static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(shifted))];
  if (series[0] == 0) series = expand(point, df);
  const double step = size - point;
  // The even and the odd powers, side by side.
  Lanes sums = load_lanes(&series[kTerms - 2]);
  for (std::size_t k = kTerms - 2; k > 0; k -= 2) sums = sums * (step * step) + load_lanes(&series[k - 2]);
  const double tail = sums[0] + step * sums[1];
  return t < 0 ? 1 - tail : tail;
}

std::vector<double> t_two_sided_ps(std::span<const double> t, std::span<const double> df) {
  TTails tails(df);
  return tabulate(t.size(), [&](std::size_t i) { return 2 * tails.upper(std::abs(t[i]), df[i]); });
}

}  // namespace foldrank
