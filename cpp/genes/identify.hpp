#pragma once

// Which gene each of a list of labels stands for. The species and the kind of id are judged from the whole
// list.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "genes/name_index.hpp"
#include "read/records.hpp"

namespace foldrank {

/// Ensembl ids are given as their numbers.
struct GeneColumns {
  GeneColumn human_symbols;
  /// Each is what its gene's Entrez id adds to the one before.
  GeneColumn human_entrez_steps;
  GeneColumn human_ensembl;
  GeneColumn human_aliases;
  GeneColumn human_names;
  /// 1 for a gene that codes for a protein.
  GeneColumn human_coding;
  GeneColumn mouse_symbols;
  GeneColumn mouse_entrez;
  GeneColumn mouse_ensembl;
};

struct Identified {
  bool is_mouse = false;
  /// For each label, its row among that species' genes, or -1.
  std::vector<std::int32_t> rows;
  /// The places of the labels that could be several genes, and so were taken for none.
  std::vector<std::size_t> ambiguous;
};

/// `entrez` says whether whole numbers are Entrez ids. Left unset, they are if they show it.
Identified identify_genes(const GeneColumns& columns, const PackedCells& labels, std::optional<bool> entrez);

}  // namespace foldrank
