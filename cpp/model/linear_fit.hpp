#pragma once

#include <any>
#include <cstddef>
#include <memory>
#include <span>
#include <typeindex>
#include <vector>

#include "base/matrix.hpp"
#include "model/design.hpp"
#include "model/effect.hpp"
#include "model/prior.hpp"
#include "model/question.hpp"

namespace foldrank {

class BetweenSubjects;
struct GroupMeans;
class LinearModel;
class Observations;
class ResidualPacks;

/// Which values are fitted. They differ only for counts: the papers' methods take the prepared log-CPM as it
/// is, while the reported fold changes and p-values come from voom's values and weights.
enum class Scale { prepared, reported };

/// A matrix fitted under a design, once for every question. It refers to the matrix, which must outlive it.
/// Copies share the fit and its working space, so they serve one thread.
class LinearFit {
 public:
  /// Counts come with the library sizes that LogCpm transformed them by.
  LinearFit(const Matrix& matrix, const Design& design, std::vector<double> library_sizes = {});

  /// The same data, counts included, under another design.
  LinearFit refit(const Design& design) const { return {matrix(), design, library_sizes()}; }

  const Matrix& matrix() const;
  const std::vector<double>& library_sizes() const;
  /// The design's groups before samples with no batch or covariate value were left out.
  const Factor& given_group() const;
  /// As given, but without those samples, and with the subjects' correlation.
  const Design& design() const;
  const GroupMeans& moments() const;
  LinearModel& linear_model() const;
  /// Whether the subjects' correlation plainly differs from feature to feature.
  bool correlation_varies() const;
  /// Null unless the design takes the variances from the subjects' means.
  BetweenSubjects* between_subjects() const;
  Observations& observations(Scale scale) const;

  /// Whether a feature with no missing value has an estimate.
  bool can_estimate(const Contrast& contrast) const;
  /// Says that this will be asked, so that a pass which another question needs can serve it too.
  void expect(const Question& question) const;
  Effect effect(const Question& question, Scale scale) const;
  /// This takes another pass over the matrix, and is exact with missing values and weights too.
  JointEffect joint_effect(const Question& question, const Effect& effect, Scale scale) const;
  /// limma's moderation, which is the same for every question. `effect` is any of this fit's on that scale.
  const Moderation& moderation(const Effect& effect, Scale scale, PriorOptions options) const;
  /// A feature's whitened residuals, one for each sample that takes part. They last until the next call.
  std::span<double> residuals(std::size_t feature, Scale scale) const;
  /// Those of the prepared values, for many features.
  ResidualPacks& residual_packs() const;
  /// The fit's one value of this type, which starts empty. A method keeps there what it would work out again
  /// for every question.
  template <class Kept>
  Kept& kept() const {
    std::any& place = place_for(typeid(Kept));
    return place.has_value() ? std::any_cast<Kept&>(place) : place.emplace<Kept>();
  }

 private:
  struct State;
  std::any& place_for(std::type_index type) const;
  Effect effect_of(const Contrast& contrast, Scale scale) const;

  std::shared_ptr<State> state_;
};

}  // namespace foldrank
