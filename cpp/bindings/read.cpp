#include "bindings/expose.hpp"
#include "read/number_runs.hpp"
#include "read/records.hpp"
#include "read/rescale.hpp"
#include "read/reshape.hpp"
#include "read/table_reader.hpp"
#include "read/transcripts.hpp"
#include "read/value_profile.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(read) {
  expose<&split_records>("splitRecords");
  expose<&fold_number_runs>("foldNumberRuns");

  expose_handle<TableReader>();
  expose<+[](const TableOptions& options) { return TableReader(options); }>("openTable");
  expose<&TableReader::feed>("feedTable");
  expose<&TableReader::line>("tableLine");
  expose<&TableReader::finish>("finishTable");
  expose<&TableReader::take_values>("takeTableValues");

  expose<&profile_values>("profileValues");
  expose<&transpose>("transposeMatrix");
  expose<&missing_matrix>("missingMatrix");
  expose<&place_columns>("placeColumns");
  expose<&gather_cells>("gatherCells");
  expose<&geometric_mean_of_rows>("geometricMeanOfRows");
  expose<&collapse_rows>("collapseRows");
  expose<&unlog_counts>("unlogCounts");

  expose_handle<GeneLengths>();
  expose<+[](std::size_t genes) { return GeneLengths(genes); }>("newGeneLengths");
  expose<&GeneLengths::add>("addTranscripts");
  expose<&GeneLengths::scale>("scaleByLengths");
}

}  // namespace foldrank::bindings
