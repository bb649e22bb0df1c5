#include "bindings/convert.hpp"

#include <unordered_map>

namespace foldrank::bindings {
namespace {

/// Made once, since a string is slow to cross. The names are constants, so each is known by its address.
const val& key_of(std::string_view name) {
  static std::unordered_map<const char*, val> keys;
  val& key = keys[name.data()];
  if (key.isUndefined()) key = val(camel_case(name));
  return key;
}

}  // namespace

void set_field(val& object, std::string_view name, const val& value) { object.set(key_of(name), value); }

val field_of(const val& object, std::string_view name) { return object[key_of(name)]; }

}  // namespace foldrank::bindings
