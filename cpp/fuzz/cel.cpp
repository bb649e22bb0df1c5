#include "read/cel.hpp"

#include "fuzz/harness.hpp"

using namespace foldrank;
using namespace foldrank::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto header = unless_refused([&] { return parse_cel_header(as_text(data, size)); });
  const auto cel = unless_refused([&] { return parse_cel(as_text(data, size)); });
  if (!cel) return 0;
  require(header && header->size == cel->size(), "The header alone gives the same chip");
  require(cel->intensities().size() == cel->size().cells(), "Each cell has an intensity");
  require(cel->size().cells() <= size, "Memory is taken only for cells that the file holds");
  return 0;
}
