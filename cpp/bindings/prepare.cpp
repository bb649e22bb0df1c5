#include "bindings/expose.hpp"
#include "prepare/counts.hpp"
#include "prepare/levels.hpp"
#include "prepare/log_cpm.hpp"
#include "prepare/logarithm.hpp"
#include "prepare/nanostring.hpp"
#include "prepare/quantile_normalise.hpp"
#include "prepare/tmm.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(prepare) {
  expose<&floor_and_log2>("floorAndLog2");
  expose<&multiply_rows>("multiplyRows");
  expose<&library_sizes>("librarySizes");
  expose<&filter_low_counts>("filterLowCounts");
  expose<&log_cpm>("logCpm");
  expose<&count_rows>("countRows");
  expose<&counted_rows>("countedRows");
  expose<&upper_quartiles>("upperQuartiles");
  expose<&tmm_reference>("tmmReference");
  expose<&tmm_log_ratios>("tmmLogRatios");
  expose<&tmm_factors>("tmmFactors");
  expose<&holds_raw_counts>("holdsRawCounts");
  expose<&scale_to_controls>("scaleToControls");
  expose<&empty_columns>("emptyColumns");
  expose<&column_medians>("columnMedians");
  expose<&equalise_medians>("equaliseMedians");
  expose_handle<QuantileTarget>();
  expose<+[](std::size_t features) { return QuantileTarget(features); }>("newQuantileTarget");
  expose<&add_quantiles>("addQuantiles");
  expose<&apply_quantiles>("applyQuantiles");
  expose<&level_spread>("levelSpread");
  expose<&filter_low_expression>("filterLowExpression");
}

}  // namespace foldrank::bindings
