#include "bindings/expose.hpp"
#include "genes/identify.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(genes) { expose<&identify_genes>("identifyGenes"); }

}  // namespace foldrank::bindings
