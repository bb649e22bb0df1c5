#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/design.hpp"
#include "model/question.hpp"

namespace foldrank {

/// A categorical term, with its levels numbered from 0.
struct Blocks {
  std::vector<std::size_t> of_sample;
  std::size_t count = 0;
};

/// Whether no inner block is split between outer ones.
bool holds_whole(const Blocks& outer, const Blocks& inner);

/// The samples of each block.
class Members {
 public:
  explicit Members(const Blocks& blocks);

  std::span<const std::size_t> operator[](std::size_t block) const {
    return std::span(samples_).subspan(starts_[block], starts_[block + 1] - starts_[block]);
  }

 private:
  std::vector<std::size_t> samples_;
  std::vector<std::size_t> starts_;
};

/// Of term(i), for these i. Two running sums halve the wait for each addition.
template <class Term>
auto sum_over(std::span<const std::size_t> indices, Term term) {
  decltype(term(0)) first{};
  decltype(term(0)) second{};
  std::size_t k = 0;
  for (; k + 1 < indices.size(); k += 2) {
    first += term(indices[k]);
    second += term(indices[k + 1]);
  }
  if (k < indices.size()) first += term(indices[k]);
  return first += second;
}

enum class BlockRole { nuisance, groups, subjects };

/// A design as the terms of a linear model, over the samples that take part.
///
/// The factor with the most levels is absorbed: its blocks are centred on their means and never become
/// columns, so 500 pairs cost no more than 5. It also stands for the intercept. Subjects take its place, and
/// are centred only as far as their correlation says.
struct Terms {
  std::vector<std::size_t> columns;  ///< The matrix's column for each sample.
  std::vector<double> weights;
  Blocks blocks;
  BlockRole role = BlockRole::nuisance;
  double correlation = 0;
  /// With subjects, the largest factor whose levels hold whole subjects, as patients hold their repeated
  /// specimens. It too is absorbed, and stands for the intercept. There may be none.
  Blocks nests = {};
  /// For each coefficient that a contrast weighs, its size when its term has a length of about 1.
  std::vector<double> units;
  /// The other terms, indicators first, one after another: a value for each sample, of unit length together,
  /// and then a tag, which says how much of each coefficient that is. Whatever is done to the values is done
  /// to the tag.
  std::vector<double> directions;
};

Terms terms_of(const Design& design);
/// The model in which every contrast of the question is 0. It has no coefficients.
Terms terms_without(const Design& design, const Question& question);

}  // namespace foldrank
