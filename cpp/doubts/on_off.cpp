#include "doubts/on_off.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ranks.hpp"

namespace foldrank {
namespace {

constexpr double kLeastShare = 0.75;
/// How many features on each side, in order of brightness, show how often one like it is missed.
constexpr std::size_t kNeighbours = 100;
/// How many features may be expected to pass as plain by chance.
constexpr double kExpected = 0.5;

double log_choose(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

/// Of `present` values, all in a group of `size`, and none in the group of `other`.
double fisher_p(double present, double size, double other) {
  const auto chance = [&](double own) {
    return std::exp(log_choose(size, own) + log_choose(other, present - own) -
                    log_choose(size + other, present));
  };
  double p = 0;
  for (int own = static_cast<int>(std::max(present - other, 0.0)); own <= present; ++own) {
    if (chance(own) <= chance(present) * (1 + 1e-7)) p += chance(own);
  }
  return std::min(p, 1.0);
}

struct Side {
  std::span<const double> count;
  std::span<const double> mean;
  double size;
};

void add_on_in(const Side& on, const Side& off, const Effect& effect, std::vector<OnOff>& found) {
  const auto is_on_off = [&](std::size_t i) {
    return off.count[i] == 0 && on.count[i] >= std::max(2.0, kLeastShare * on.size);
  };
  if (off.size < 2 || std::ranges::find(off.count, 0) == off.count.end()) return;
  const auto order = ascending_order(on.mean);
  for (std::size_t at = 0; at < order.size(); ++at) {
    const std::size_t row = order[at];
    if (!is_on_off(row)) continue;
    double missed = 1;
    double cells = 2;
    for (std::size_t k = at - std::min(at, kNeighbours); k < std::min(order.size(), at + kNeighbours + 1);
         ++k) {
      if (k == at) continue;
      missed += off.size - off.count[order[k]];
      cells += off.size;
    }
    const bool is_plain = std::pow(missed / cells, off.size) * static_cast<double>(order.size()) < kExpected;
    found.push_back({row, effect.count_a[row], effect.count_b[row],
                     fisher_p(on.count[row], on.size, off.size), is_plain});
  }
}

}  // namespace

std::vector<OnOff> find_on_off(const Model& model) {
  if (!model.groups()) return {};
  const Effect& effect = model.effect();
  const Side a{effect.count_a, effect.mean_a, static_cast<double>(model.columns_a().size())};
  const Side b{effect.count_b, effect.mean_b, static_cast<double>(model.columns_b().size())};
  std::vector<OnOff> found;
  add_on_in(a, b, effect, found);
  add_on_in(b, a, effect, found);
  std::ranges::stable_sort(found, {}, [&](const OnOff& each) {
    return std::pair(!each.is_plain, -(each.count_a > 0 ? a : b).mean[each.row]);
  });
  return found;
}

}  // namespace foldrank
