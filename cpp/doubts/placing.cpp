#include "doubts/placing.hpp"

#include <array>
#include <vector>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {
namespace {

/// A feature with this t² has half of its full weight.
constexpr double kHalfWeight = 16;

/// Of two features, one in each lane.
struct Sums {
  Lanes count{};
  Lanes sum{};
  Lanes squares{};

  /// A missing value adds nothing.
  void add(Lanes value, double sign) {
    const LaneMask present = is_present(value);
    value = where(present, value);
    count += where(present, held(sign));
    sum += sign * value;
    squares += sign * value * value;
  }
};

struct Line {
  Lanes start;
  Lanes difference;
  Lanes weight;
};

[[gnu::always_inline]] inline Line line_between(const std::array<Sums, 2>& sides, double floor) {
  const auto& [a, b] = sides;
  const Lanes one = held(1);
  const LaneMask exists = (a.count >= one) & (b.count >= one);
  const Lanes start = a.sum / a.count;
  const Lanes end = b.sum / b.count;
  const Lanes difference = end - start;
  const Lanes squares = a.squares - a.sum * start + b.squares - b.sum * end;
  const Lanes count = a.count + b.count;
  const Lanes variance = higher_of(squares, Lanes{}) / higher_of(count - one - one, one) + floor;
  const Lanes square = difference * difference * a.count * b.count;
  const Lanes weight = difference * square / (variance * (square + held(kHalfWeight) * variance * count));
  return {where(exists, start), where(exists, difference), where(exists, weight)};
}

/// Adds two features' parts to each sample's place, and returns their parts of the whole line's length.
FOLDRANK_HOT Lanes place_by(std::span<const double> upper, std::span<const double> lower, double floor,
                            std::span<Placed> samples) {
  const auto values_of = [&](const Placed& sample) {
    return Lanes{upper[sample.column], lower[sample.column]};
  };
  const auto count = [&](std::array<Sums, 2>& sides, const Placed& sample, double sign) {
    if (sample.is_suspect) return;
    // An index that is not constant would keep the sums out of the registers.
    if (sample.side == 0) {
      sides[0].add(values_of(sample), sign);
    } else {
      sides[1].add(values_of(sample), sign);
    }
  };
  std::array<Sums, 2> all;
  for (const Placed& sample : samples) count(all, sample, 1);
  for (auto first = samples.begin(), last = first; first != samples.end(); first = last) {
    std::array<Sums, 2> rest = all;
    for (; last != samples.end() && last->unit == first->unit; ++last) count(rest, *last, -1);
    const Line line = line_between(rest, floor);
    for (Placed& sample : std::span(first, last)) {
      const Lanes values = values_of(sample);
      sample.along += total(where(is_present(values), line.weight * (values - line.start)));
      sample.length += total(where(is_present(values), line.weight * line.difference));
    }
  }
  const Line whole = line_between(all, floor);
  return whole.weight * whole.difference;
}

}  // namespace

double Placer::place(std::span<Placed> samples) const {
  for (Placed& sample : samples) sample.along = sample.length = 0;
  const std::vector<double> none(values.columns(), kMissing);
  Lanes sum{};
  Lanes squares{};
  for (std::size_t i = 0; i < features; i += 2) {
    const auto next = i + 1 < features ? values.row(i + 1) : none;
    const Lanes parts = place_by(values.row(i), next, floor, samples);
    sum += parts;
    squares += parts * parts;
  }
  return total(sum) * total(sum) / total(squares);
}

FOLDRANK_HOT double mean_square_gap(std::span<const double> sample, std::span<const double> centre) {
  Sums gaps;
  for (std::size_t i = 0; i + 1 < sample.size(); i += 2)
    gaps.add(load_lanes(&sample[i]) - load_lanes(&centre[i]), 1);
  if (sample.size() % 2 == 1) gaps.add(Lanes{sample.back() - centre.back(), kMissing}, 1);
  return total(gaps.squares) / total(gaps.count);
}

}  // namespace foldrank
