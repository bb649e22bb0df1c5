#include "methods/fold_change.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>
#include <numeric>

#include "base/hot.hpp"
#include "model/residual_packs.hpp"
#include "numeric/exponential.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

using Indices = std::vector<std::size_t>;

/// What rounding leaves of a smearing term of 0, which would rank equal features by the order of the samples.
constexpr double kRounding = 1e-13;

/// log2 of the mean of 2^value, over the chosen values that are present. It cannot overflow.
FOLDRANK_HOT Pack log_mean_power(std::span<const Pack> values, const Indices& chosen,
                                 std::vector<double>& powers) {
  Pack largest = Pack::made([](std::size_t) { return Lanes{-HUGE_VAL, -HUGE_VAL}; });
  for (const std::size_t j : chosen) largest = higher_of(largest, values[j]);
  powers.resize(chosen.size() * Pack::kSize);
  for (std::size_t j = 0; j < chosen.size(); ++j) {
    const Pack exponent = (Pack(values[chosen[j]]) -= largest) * std::numbers::ln2;
    std::memcpy(&powers[j * Pack::kSize], &exponent, sizeof exponent);
  }
  exponentiate(powers);
  return largest += Pack::made([&](std::size_t k) {
           Lanes sum{}, error{};
           LaneMask count{};
           for (std::size_t at = 2 * k; at < powers.size(); at += Pack::kSize) {
             const Lanes power = load_lanes(&powers[at]);
             add_exactly(sum, error, where(is_present(power), power));
             count -= is_present(power);
           }
           const Lanes mean = (sum + error) / __builtin_convertvector(count, Lanes);
           return Lanes{std::log2(mean[0]), std::log2(mean[1])};
         });
}

/// By the samples that they are of, since a group is a side of many questions.
struct LogMeans {
  std::map<Indices, std::vector<double>> known;
};

/// log_mean_power of each side, for every feature. load(features, values) gives a value for each of the
/// model's columns.
template <class Load>
std::array<std::span<const double>, 2> log_means(const Model& model, const std::array<Indices, 2>& sides,
                                                 Load load) {
  auto& known = model.fit().kept<LogMeans>().known;
  Indices features(model.matrix().rows());
  std::map<Indices, std::vector<double>> fresh;
  for (const Indices& side : sides) {
    if (!known.contains(side)) fresh[side].resize(features.size());
  }
  if (!fresh.empty()) {
    std::iota(features.begin(), features.end(), 0);
    std::vector<Pack> values(model.columns().size());
    std::vector<double> powers;
    for_each_pack(features, [&](std::span<const std::size_t> some) {
      load(model, some, values);
      for (auto& [side, means] : fresh) {
        const Pack found = log_mean_power(values, side, powers);
        for (std::size_t k = 0; k < some.size(); ++k) means[some[k]] = found[k];
      }
    });
    known.merge(fresh);
  }
  return {known.at(sides[0]), known.at(sides[1])};
}

FOLDRANK_HOT void load_values(const Model& model, std::span<const std::size_t> features,
                              std::span<Pack> values) {
  const PackRows rows = fetch_rows(model.matrix(), features);
  std::ranges::transform(model.columns(), values.begin(),
                         [&](std::size_t column) { return Pack::of(rows, column); });
}

/// Values less fitted values, and missing where the value is.
FOLDRANK_HOT void load_residuals(const Model& model, std::span<const std::size_t> features,
                                 std::span<Pack> values) {
  if (model.design().weights || model.design().subject) {
    std::vector<double> residuals(values.size());
    for (std::size_t k = 0; k < features.size(); ++k) {
      model.plain_residuals(features[k], residuals);
      for (std::size_t j = 0; j < values.size(); ++j) values[j].set(k, residuals[j]);
    }
    return;
  }
  load_values(model, features, values);
  const std::span<const Pack> residuals = model.fit().residual_packs().of(features);
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = values[j]* 0.0 += residuals[j];
}

/// Where the columns of each side lie among the model's, but for those that are left out.
std::array<Indices, 2> positions_of_sides(const Model& model, const Indices& left_out) {
  const auto positions_of = [&](const Indices& side) {
    Indices positions;
    for (const std::size_t column : side) {
      if (std::ranges::binary_search(left_out, column)) continue;
      positions.push_back(std::ranges::lower_bound(model.columns(), column) - model.columns().begin());
    }
    return positions;
  };
  return {positions_of(model.columns_a()), positions_of(model.columns_b())};
}

Scores plain_fold_change(const Model& model) {
  const auto [a, b] = log_means(model, positions_of_sides(model, {}), load_values);
  const auto unlogged = [](std::span<const double> logs) {
    return tabulate(logs.size(), [&](std::size_t i) { return std::exp2(logs[i]); });
  };
  return {.score = tabulate(a.size(), [&](std::size_t i) { return b[i] - a[i]; }),
          .details = {{"unloggedMeanA", unlogged(a)}, {"unloggedMeanB", unlogged(b)}}};
}

/// A group's log mean is its mean log plus a term from its residuals (Duan's smearing estimate). Both are
/// defined under any design, and on two plain groups they add up to the published form.
Scores adjusted_fold_change(const Model& model) {
  const auto [a, b] =
      log_means(model, positions_of_sides(model, model.summary().uninformative), load_residuals);
  const SharedColumn& effect = model.effect().estimate;
  auto smearing = tabulate(effect.size(), [&](std::size_t i) {
    const double difference = b[i] - a[i];
    return std::abs(difference) <= kRounding ? 0 : difference;
  });
  return {.score = tabulate(effect.size(), [&](std::size_t i) { return effect[i] + smearing[i]; }),
          .details = {{"smearing", std::move(smearing)}}};
}

}  // namespace

Scores score_fold_change(const Scoring& scoring) {
  const Model& model = scoring.model;
  return is_unadjusted(model.design()) ? plain_fold_change(model) : adjusted_fold_change(model);
}

}  // namespace foldrank
