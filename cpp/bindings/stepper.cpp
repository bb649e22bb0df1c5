#include "bindings/expose.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(stepper) {
  expose_handle<Stepper>();
  expose<&Stepper::advance>("advanceSteps");
  expose<&Stepper::finish>("finishSteps");
}

}  // namespace foldrank::bindings
