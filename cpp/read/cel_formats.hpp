#pragma once

// The readers behind cel.hpp.

#include "read/cel.hpp"
#include "read/section_lines.hpp"

namespace foldrank {

/// Reads the key=value header that versions 3 and 4 share, up to the next heading.
CelHeader read_header_lines(SectionLines& lines);
void require_cell_count(ChipSize size, std::size_t count);

CelHeader parse_text_cel_header(std::string_view head);
Cel parse_text_cel(std::string_view bytes);

CelHeader parse_binary_cel_header(std::string_view head);
Cel parse_binary_cel(std::string_view bytes);

CelHeader parse_calvin_cel_header(std::string_view head);
Cel parse_calvin_cel(std::string_view bytes);

}  // namespace foldrank
