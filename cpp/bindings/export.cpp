#include "bindings/expose.hpp"
#include "export/table_writer.hpp"

namespace foldrank::bindings {

EMSCRIPTEN_BINDINGS(exports) {
  expose_handle<TableWriter>();
  expose<+[](std::vector<WrittenColumn> columns, std::span<const std::size_t> order) {
    return TableWriter(std::move(columns), order);
  }>("newTableWriter");
  expose<&TableWriter::lines>("writeLines");
  expose<&TableWriter::worksheet_rows>("writeWorksheetRows");
}

}  // namespace foldrank::bindings
