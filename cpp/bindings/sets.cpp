#include "bindings/expose.hpp"
#include "sets/camera.hpp"
#include "sets/checked_camera.hpp"
#include "sets/fry.hpp"
#include "sets/gsea.hpp"
#include "sets/over_representation.hpp"
#include "sets/sample_scores.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(sets) {
  expose<&set_scatter>("setScatter");
  expose<&checked_camera>("checkedCamera");
  expose<&camera>("camera");
  expose<&fry>("fry");
  expose<&gsea>("gsea");
  expose<&running_score>("runningScore");
  expose<&over_representation>("overRepresentation");
  expose<&sample_scores>("sampleScores");
  expose<&fold_overlaps>("foldOverlaps");
}

}  // namespace foldrank::bindings
