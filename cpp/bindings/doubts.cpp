#include "bindings/expose.hpp"
#include "doubts/on_off.hpp"
#include "doubts/samples.hpp"
#include "doubts/sex.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(doubts) {
  expose<&doubt_samples>("doubtSamples");
  expose<&sex_shown>("sexShown");
  expose<&find_on_off>("findOnOff");
}

}  // namespace foldrank::bindings
