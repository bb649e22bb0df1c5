#include "bindings/convert.hpp"

#include <cstdint>

namespace foldrank::bindings {
namespace {

/// Made once, since a string is slow to cross. The names are constants, so each is known by its address.
val key_of(std::string_view name) {
  static val keys = val::object();
  const val address(reinterpret_cast<std::uintptr_t>(name.data()));
  val key = keys[address];
  if (key.isUndefined()) keys.set(address, key = val(camel_case(name)));
  return key;
}

}  // namespace

void set_field(val& object, std::string_view name, const val& value) { object.set(key_of(name), value); }

val field_of(const val& object, std::string_view name) { return object[key_of(name)]; }

}  // namespace foldrank::bindings
