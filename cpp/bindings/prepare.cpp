#include "bindings/expose.hpp"
#include "prepare/count_preparation.hpp"
#include "prepare/levels.hpp"
#include "prepare/log_cpm.hpp"
#include "prepare/logarithm.hpp"
#include "prepare/nanostring.hpp"
#include "prepare/quantile_normalise.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(prepare) {
  expose<&floor_and_log2>("floorAndLog2");
  expose<&multiply_rows>("multiplyRows");
  expose<&library_sizes>("librarySizes");
  expose<&log_cpm>("logCpm");
  expose<&count_rows>("countRows");
  expose_handle<CountPreparation>();
  expose<+[](Matrix& counts, const CountOptions& options) { return CountPreparation(counts, options); }>(
      "newCountPreparation");
  expose<&CountPreparation::advance>("advanceCounts");
  expose<&CountPreparation::result>("preparedCounts");
  expose<&holds_raw_counts>("holdsRawCounts");
  expose<&complete_rows>("completeRows");
  expose<&control_levels>("controlLevels");
  expose<&scale_lanes>("scaleLanes");
  expose<&empty_columns>("emptyColumns");
  expose<&column_medians>("columnMedians");
  expose<&mean_of_present>("meanOfPresent");
  expose<&shift_columns>("shiftColumns");
  expose<&add_missing_rows>("addMissingRows");
  expose_handle<QuantileTarget>();
  expose<+[](std::size_t features) { return QuantileTarget(features); }>("newQuantileTarget");
  expose<&QuantileTarget::from>("quantileTargetFrom");
  expose<&QuantileTarget::quantiles>("targetQuantiles");
  expose<&add_quantiles>("addQuantiles");
  expose<&apply_quantiles>("applyQuantiles");
  expose<&level_spread>("levelSpread");
  expose<&filter_low_expression>("filterLowExpression");
}

}  // namespace foldrank::bindings
