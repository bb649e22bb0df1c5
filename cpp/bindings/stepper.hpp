#pragma once

#include <emscripten/val.h>

#include <functional>
#include <utility>

#include "base/steps.hpp"

namespace foldrank::bindings {

/// The one handle behind Steps of every result.
class Stepper {
 public:
  Stepper(std::function<Progress()> advance, std::function<emscripten::val()> finish)
      : advance_(std::move(advance)), finish_(std::move(finish)) {}

  Progress advance() { return advance_(); }
  emscripten::val finish() { return finish_(); }

 private:
  std::function<Progress()> advance_;
  std::function<emscripten::val()> finish_;
};

}  // namespace foldrank::bindings
