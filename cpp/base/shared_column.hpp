#pragma once

#include <any>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace foldrank {

/// Values that never change, so that copies share them. What is the same for a hundred comparisons is then
/// held once.
class SharedColumn {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): it stands wherever a finished vector does.
  SharedColumn(std::vector<double> values = {})
      : held_(std::make_shared<Held>(Held{std::move(values), {}})) {}

  const std::vector<double>& operator*() const { return held_->values; }
  double operator[](std::size_t index) const { return held_->values[index]; }
  std::size_t size() const { return held_->values.size(); }
  const double* data() const { return held_->values.data(); }
  const double* begin() const { return data(); }
  const double* end() const { return data() + size(); }
  /// A place for the same values in another form, such as JavaScript's. It lasts as long as they do.
  std::any& twin() const { return held_->twin; }

 private:
  struct Held {
    std::vector<double> values;
    std::any twin;
  };
  std::shared_ptr<Held> held_;
};

}  // namespace foldrank
