#pragma once

// "Why this rank?" for the methods of the table: each score as a formula over the method's own details.

#include "methods/info.hpp"

namespace foldrank {

/// What any method's formula may name without defining it.
std::vector<FormulaTerm> shared_terms();

Explanation explain_wad();
Explanation explain_ad();
Explanation explain_fold_change();
Explanation explain_w();
Explanation explain_rank_products();
Explanation explain_student();
Explanation explain_welch();
/// `peers` are the features from which the variance is borrowed.
Explanation explain_moderated_t(const std::string& peers);
Explanation explain_treat();
Explanation explain_samt();
Explanation explain_shrinkt();
Explanation explain_cat();
Explanation explain_dfc();
Explanation explain_adaptive();
Explanation explain_deseq2();
Explanation explain_qlf();

}  // namespace foldrank
