#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/problem.hpp"

namespace foldrank {

[[noreturn]] inline void throw_cut_off() {
  throw ProblemError({.cause = "The file is cut off: it holds less than its header says.",
                      .remedy = "Copy or download it again."});
}

/// Walks through a binary file. Any step past the end is reported as a cut-off file.
template <std::endian Order>
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  void seek(std::uint64_t offset) {
    if (offset > bytes_.size()) throw_cut_off();
    offset_ = static_cast<std::size_t>(offset);
  }

  /// The count is 64 bits wide so that a product of two header fields cannot wrap round.
  std::string_view take(std::uint64_t count) {
    const std::size_t start = offset_;
    seek(start + count);
    return bytes_.substr(start, offset_ - start);
  }

  void skip(std::uint64_t count) { take(count); }

  template <class Number>
  Number read() {
    std::array<char, sizeof(Number)> raw{};
    take(raw.size()).copy(raw.data(), raw.size());
    if constexpr (Order != std::endian::native) std::ranges::reverse(raw);
    return std::bit_cast<Number>(raw);
  }

  /// A 32-bit count, then that many units.
  std::string_view counted(std::uint64_t unit_bytes = 1) { return take(unit_bytes * read<std::uint32_t>()); }

 private:
  std::string_view bytes_;
  std::size_t offset_ = 0;
};

using LittleEndianReader = ByteReader<std::endian::little>;
using BigEndianReader = ByteReader<std::endian::big>;

}  // namespace foldrank
