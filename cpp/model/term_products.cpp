// Whitening takes a share of the square of each block's sum away from any sum of squares. That share is one
// over an absorbed block's weight, and ρ/(1 + (m − 1)ρ) for a subject with m values. So no matrix here has a
// row for each sample.
#include "model/term_products.hpp"

#include <algorithm>
#include <cmath>

#include "base/hot.hpp"
#include "numeric/dot.hpp"

namespace foldrank {
namespace {

std::vector<SampleList> lists_of(const Blocks& blocks) {
  std::vector<SampleList> lists(blocks.count);
  for (std::size_t i = 0; i < blocks.of_sample.size(); ++i) lists[blocks.of_sample[i]].push_back(i);
  return lists;
}

double subject_share(double correlation, double count) {
  return correlation / (1 + (count - 1) * correlation);
}

void add_products(std::span<const TermSums::Sum> sums, double factor, std::span<double> products,
                  std::size_t width) {
  for (std::size_t j = 0; j < sums.size(); ++j) {
    const double scaled = factor * sums[j].value;
    const auto row = products.subspan(sums[j].term * width);
    for (const auto& [term, value] : sums.subspan(j)) row[term] += scaled * value;
  }
}

}  // namespace

TermProducts::TermProducts(const Terms& terms, double redundant, bool has_values)
    : terms_(terms),
      role_(terms.role),
      correlation_(terms.correlation),
      redundant_(redundant),
      samples_(terms.columns.size()),
      dense_(terms_.others.size() + (has_values ? 1 : 0)),
      order_(terms_.indicators.size() + dense_),
      of_indicators_(terms_.indicators, terms_.indicators, dense_, samples_, true),
      of_blocks_(lists_of(terms.blocks), terms_.indicators, dense_, samples_),
      of_nests_(lists_of(terms.nests), terms_.indicators, dense_, samples_),
      in_block_(terms.blocks),
      nest_of_(terms.nests.count > 0 ? terms.blocks.count : 0),
      weighted_(dense_ * samples_),
      root_sums_(nest_of_.size()),
      nest_weights_(terms.nests.count),
      width_(order_ + terms.units.size()),
      system_(order_ * width_),
      solution_(terms_.size()) {
  for (std::size_t j = 0; j < terms_.size(); ++j) std::ranges::copy(terms_.tags[j], tag(j).begin());
  blank_ = system_;
  for (std::size_t i = 0; i < terms.nests.of_sample.size(); ++i)
    nest_of_[terms.blocks.of_sample[i]] = terms.nests.of_sample[i];
}

void TermProducts::weigh(std::span<const double> weights, std::span<const double> values) {
  for (std::size_t k = 0; k < dense_; ++k) {
    const std::span<const double> term = k < terms_.others.size() ? terms_.others[k] : values;
    const auto out = std::span(weighted_).subspan(k * samples_, samples_);
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = weights[i] * term[i];
  }
}

FOLDRANK_HOT void TermProducts::gather(const Weighting& weighting, std::span<const double> values) {
  weigh(weighting.weight, values);
  mean_weight_ = weighting.total / static_cast<double>(samples_);
  df_ = weighting.df;
  system_ = blank_;
  of_indicators_.update(weighting.weight, weighted_);
  const std::size_t first = terms_.indicators.size();
  for (std::size_t j = 0; j < first; ++j) {
    for (const auto& [term, value] : of_indicators_[j]) cells(j)[term] = value;
  }
  for (std::size_t j = first; j < order_; ++j) {
    const auto weighted = std::span(weighted_).subspan((j - first) * samples_, samples_);
    for (std::size_t k = j; k < order_; ++k)
      cells(j)[k] = dot(weighted, k < terms_.size() ? terms_.others[k - first] : values);
  }
  if (role_ != BlockRole::subjects) {
    of_blocks_.update(weighting.weight, weighted_);
    for (std::size_t block = 0; block < of_blocks_.size(); ++block) {
      const double weight = weighting.block_weight[block];
      if (weight > 0) add_products(of_blocks_[block], -1 / weight, system_, width_);
    }
  } else {
    of_nests_.update(weighting.weight, weighted_);
    weigh(weighting.root_weight, values);
    of_blocks_.update(weighting.root_weight, weighted_);
    gather_subjects(weighting);
    independent_ = system_;
  }
  block_weights_ = weighting.block_weight;
}

void TermProducts::gather_subjects(const Weighting& weighting) {
  for (Size& size : sizes_) size.subjects = 0;
  for (std::size_t subject = 0; subject < of_blocks_.size(); ++subject) {
    const auto count = static_cast<std::size_t>(weighting.block_weight[subject]);
    if (count == 0) continue;
    if (count > sizes_.size()) sizes_.resize(count);
    Size& size = sizes_[count - 1];
    if (size.subjects++ == 0) size.products.assign(order_ * order_, 0);
    add_products(of_blocks_[subject], 1, size.products, order_);
  }
  std::ranges::fill(nest_weights_, 0);
  for (std::size_t subject = 0; subject < nest_of_.size(); ++subject) {
    root_sums_[subject] =
        sum_over(in_block_[subject], [&](std::size_t i) { return weighting.root_weight[i]; });
    nest_weights_[nest_of_[subject]] +=
        sum_over(in_block_[subject], [&](std::size_t i) { return weighting.weight[i]; });
  }
}

/// No two nests share a subject, so each is a pivot of its own. Gives the logarithm of their determinant.
double TermProducts::eliminate_nests(double correlation) {
  nest_rows_.assign(of_nests_.size() * (order_ + 1), 0);
  // A nest's products with the terms and the values, and last with itself.
  const auto nest_row = [&](std::size_t nest) {
    return std::span(nest_rows_).subspan(nest * (order_ + 1), order_ + 1);
  };
  for (std::size_t subject = 0; subject < nest_of_.size(); ++subject) {
    const double part = subject_share(correlation, block_weights_[subject]) * root_sums_[subject];
    const auto products = nest_row(nest_of_[subject]);
    for (const auto& [term, value] : of_blocks_[subject]) products[term] -= part * value;
    products.back() -= part * root_sums_[subject];
  }
  double logs = 0;
  for (std::size_t nest = 0; nest < of_nests_.size(); ++nest) {
    if (nest_weights_[nest] == 0) continue;
    const auto products = nest_row(nest);
    const double pivot = nest_weights_[nest] + products.back();
    logs += std::log(pivot);
    for (const auto& [term, value] : of_nests_[nest]) products[term] += value;
    for (const auto& [j, value] : of_nests_[nest])
      add_multiple(cells(j).subspan(j, order_ - j), -products[j] / pivot, products.subspan(j));
  }
  return logs;
}

/// Allows for the subjects and the nests. Gives the logarithm of the nests' determinant.
double TermProducts::correlate(double correlation) {
  for (std::size_t k = 0; k < sizes_.size(); ++k) {
    const double share = subject_share(correlation, static_cast<double>(k + 1));
    for (std::size_t j = 0; j < order_ && sizes_[k].subjects > 0; ++j)
      add_multiple(cells(j).subspan(j, order_ - j), -share,
                   std::span(sizes_[k].products).subspan(j * order_ + j));
  }
  return nest_of_.empty() ? 0 : eliminate_nests(correlation);
}

/// In the first so many columns.
FOLDRANK_HOT void TermProducts::eliminate(std::size_t columns) {
  const std::size_t terms = terms_.size();
  // Rounding after a small pivot could pass for a term, where no degree of freedom is left for one.
  double room = df_;
  for (std::size_t j = 0; j < terms; ++j) {
    const std::span<double> own = cells(j);
    if (room < 1 || own[j] <= redundant_ * mean_weight_ * terms_.sizes[j]) {
      own[j] = 0;
      continue;
    }
    --room;
    const double inverse = -1 / own[j];
    for (std::size_t k = j + 1; k < order_; ++k) {
      if (own[k] != 0) add_multiple(cells(k).subspan(k, columns - k), own[k] * inverse, own.subspan(k));
    }
  }
}

std::size_t TermProducts::subtract_fit(std::span<double> direction, Covariance& covariance) {
  const std::size_t terms = terms_.size();
  for (std::size_t group = 0; group < of_blocks_.size() && role_ == BlockRole::groups; ++group) {
    if (block_weights_[group] == 0) continue;
    for (const auto& [term, value] : of_blocks_[group]) tag(term)[group] -= value / block_weights_[group];
  }
  if (role_ == BlockRole::subjects) correlate(correlation_);
  eliminate(width_);

  covariance.shared.clear();
  covariance.aliased.clear();
  std::size_t rank = 0;
  for (std::size_t j = terms; j-- > 0;) {
    const std::span<const double> own = cells(j);
    solution_[j] = 0;
    if (own[j] > 0) {
      ++rank;
      solution_[j] =
          (own[terms] - dot(own.subspan(j + 1, terms - j - 1), std::span(solution_).subspan(j + 1))) / own[j];
    }
    const double scale = std::sqrt(own[j] > 0 ? (1 - correlation_) / own[j] : 1 / terms_.sizes[j]);
    for (double& part : tag(j)) part *= scale;
    append_unless_zero(own[j] > 0 ? covariance.shared : covariance.aliased, tag(j));
    terms_.add_to(direction, j, -solution_[j]);
  }
  return rank;
}

double TermProducts::deviance(double correlation, double df) {
  system_ = independent_;
  double deviance = correlate(correlation);
  factorise();
  for (std::size_t j = 0; j < terms_.size(); ++j) deviance += cells(j)[j] > 0 ? std::log(cells(j)[j]) : 0;
  for (std::size_t k = 0; k < sizes_.size(); ++k) {
    if (sizes_[k].subjects > 0)
      deviance +=
          sizes_[k].subjects * std::log1p(correlation / (1 - correlation) * static_cast<double>(k + 1));
  }
  return deviance + df * std::log(cells(terms_.size())[terms_.size()]);
}

}  // namespace foldrank
