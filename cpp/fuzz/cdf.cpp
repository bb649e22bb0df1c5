#include "read/cdf.hpp"

#include <algorithm>

#include "fuzz/harness.hpp"

using namespace foldrank;
using namespace foldrank::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto layout = unless_refused([&] { return parse_cdf(as_text(data, size)); });
  if (!layout) return 0;
  // The preprocessing indexes arrays by these cells without a check of its own.
  const auto on_chip = [&](std::uint32_t cell) { return cell < layout->size().cells(); };
  std::size_t held = 0;
  for (const ProbeSet& set : layout->probe_sets()) {
    require(!set.perfect.empty(), "Each set has a probe");
    require(set.mismatch.empty() || set.mismatch.size() == set.perfect.size(), "Mismatches come in pairs");
    require(std::ranges::all_of(set.perfect, on_chip) && std::ranges::all_of(set.mismatch, on_chip),
            "Each probe is on the chip");
    held += set.name.size() + set.perfect.size();
  }
  require(held <= size, "Memory is taken only for what the file holds");
  return 0;
}
