#include "affy/chip_images.hpp"
#include "affy/degradation.hpp"
#include "affy/detection.hpp"
#include "affy/layout_fit.hpp"
#include "affy/mas5.hpp"
#include "affy/ranked_arrays.hpp"
#include "bindings/expose.hpp"

namespace foldrank::bindings {
namespace {

/// A file gathered chunk by chunk. Cleared, it keeps its memory for the next file.
class FileBytes {
 public:
  void clear() { bytes_.clear(); }
  void append(std::span<const std::uint8_t> chunk) {
    bytes_.append(reinterpret_cast<const char*>(chunk.data()), chunk.size());
  }
  CelHeader cel_header() const { return parse_cel_header(bytes_); }
  Cel cel() const { return parse_cel(bytes_); }
  ChipLayout cdf() const { return parse_cdf(bytes_); }

 private:
  std::string bytes_;
};

struct LayoutSummary {
  std::string name;
  ChipSize size;
  std::vector<std::string_view> ids;
  bool has_mismatch_probes;
};

LayoutSummary summarise_layout(const ChipLayout& layout) {
  LayoutSummary summary{layout.name(), layout.size(), {}, has_mismatch_probes(layout)};
  for (const ProbeSet& set : layout.probe_sets()) summary.ids.emplace_back(set.name);
  return summary;
}

RankedArrays new_ranked_arrays(const ChipLayout& layout, MultiArrayMethod method, std::size_t arrays) {
  return {layout, method, arrays};
}

}  // namespace

EMSCRIPTEN_BINDINGS(affy) {
  expose_handle<FileBytes>();
  expose<+[] { return FileBytes(); }>("newFileBytes");
  expose<&FileBytes::clear>("clearFileBytes");
  expose<&FileBytes::append>("appendFileBytes");

  expose_handle<Cel>();
  expose_handle<ChipLayout>();
  expose<&FileBytes::cel_header>("parseCelHeader");
  expose<&FileBytes::cel>("parseCel");
  expose<&FileBytes::cdf>("parseCdf");
  expose<&summarise_layout>("summariseLayout");
  expose<&layout_fit>("layoutFit");

  expose_handle<RankedArrays>();
  expose<&new_ranked_arrays>("newRankedArrays");
  expose<&RankedArrays::add>("addRankedArray");
  expose<&RankedArrays::summarise_next>("summariseNextProbeSets");

  expose_handle<Mas5>();
  expose<+[](const ChipLayout& layout) { return Mas5(layout); }>("newMas5");
  expose<&Mas5::summarise>("mas5Signals");
  expose<&detect>("detectProbeSets");
  expose<&measure_degradation>("measureDegradation");

  expose_handle<ChipImages>();
  expose<+[](ChipSize size) { return ChipImages(size); }>("newChipImages");
  expose<&ChipImages::add>("addChipImage");
  expose<&ChipImages::draw>("drawChipImage");
}

}  // namespace foldrank::bindings
