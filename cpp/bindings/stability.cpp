#include "bindings/expose.hpp"
#include "model/capacity.hpp"
#include "stability/permutation.hpp"
#include "stability/resampling.hpp"
#include "stability/tally.hpp"

namespace foldrank::bindings {
namespace {

/// Nothing if the samples that remain cannot compare the groups.
std::optional<Design> design_without(const Model& model, std::span<const std::uint32_t> columns) {
  Design design = without_columns(model.design(), columns);
  return capacity_of(design, {model.question()}) ? std::optional(std::move(design)) : std::nullopt;
}

RankTally new_rank_tally(std::span<const double> whole_rank, std::size_t top, bool by_feature) {
  return {whole_rank, top, by_feature};
}

PermutationTally new_permutation_tally(std::span<const double> observed_score, Direction direction) {
  return {observed_score, direction};
}

}  // namespace

EMSCRIPTEN_BINDINGS(stability) {
  expose<&sampling_units>("samplingUnits");
  expose<&design_without>("designWithout");
  expose<&draw_resamples>("drawResamples");
  expose<&list_change>("listChange");

  expose_handle<RankTally>();
  expose<&new_rank_tally>("newRankTally");
  expose<&RankTally::add>("tallyRanks");
  expose<&RankTally::reproducibility>("reproducibility");
  expose<&RankTally::features>("featureStability");

  expose<&draw_labellings>("drawLabellings");
  expose<&permuted_samt>("permutedSamT");
  expose_handle<PermutationTally>();
  expose<&new_permutation_tally>("newPermutationTally");
  expose<&PermutationTally::add>("tallyPermutation");
  expose<&PermutationTally::false_discovery_rates>("permutationFdr");
}

}  // namespace foldrank::bindings
