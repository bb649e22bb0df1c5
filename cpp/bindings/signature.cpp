#include "bindings/expose.hpp"
#include "signature/calibration.hpp"
#include "signature/candidates.hpp"
#include "signature/folds.hpp"
#include "signature/performance.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(signature) {
  expose<&draw_folds>("drawFolds");
  expose<&candidate_sizes>("candidateSizes");
  expose<&fit_candidates>("fitCandidates");
  expose<&choose_candidate>("chooseCandidate");
  expose<&score_columns>("scoreColumns");
  expose<&standardised_to>("standardisedTo");
  expose<&departures_of>("departuresOf");
  expose<&discrimination>("discrimination");
  expose<&adjusted_ratio>("adjustedRatio");
  expose<&risk_groups>("riskGroups");
  expose<&risk_scale>("riskScale");
  expose<&probabilities>("probabilities");
  expose<&calibration_bins>("calibrationBins");
}

}  // namespace foldrank::bindings
