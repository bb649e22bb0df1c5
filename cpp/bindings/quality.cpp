#include "bindings/expose.hpp"
#include "quality/adjustment.hpp"
#include "quality/components.hpp"
#include "quality/drivers.hpp"
#include "quality/heat_map.hpp"
#include "quality/hidden_factors.hpp"
#include "quality/libraries.hpp"
#include "quality/outliers.hpp"
#include "quality/sample_weights.hpp"
#include "quality/subsets.hpp"
#include "quality/survey.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(quality) {
  expose<&copy_rows>("copyRows");
  expose<&row_variances>("rowVariances");
  expose<&most_variable>("mostVariable");
  expose<&survey_samples>("surveySamples");
  expose<&without_nuisance>("withoutNuisance");
  expose<&principal_components>("principalComponents");
  expose<&sample_weights>("sampleWeights");
  expose<&hidden_factors>("hiddenFactors");
  expose<&variance_shares>("varianceShares");
  expose<&library_contents>("libraryContents");
  expose<&find_outliers>("findOutliers");
  expose<&standardise_rows>("standardiseRows");
  expose<&cluster_rows>("clusterRows");
  expose<&cluster_columns>("clusterColumns");
}

}  // namespace foldrank::bindings
