#include "methods/cox.hpp"

#include <string_view>

#include "numeric/tabulate.hpp"
#include "survival/cox.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kFeaturesPerStep = 32;

std::string_view reason_for(FitState state) {
  if (state == FitState::no_events) return "No patient with a value for it had the event.";
  if (state == FitState::aliased)
    return "It does not vary among the patients at risk, beyond what is adjusted for.";
  return "The fit does not converge: its hazard ratio would be 0 or infinite.";
}

}  // namespace

Steps<Scores> score_cox(Scoring scoring) {
  const Matrix& matrix = scoring.model.matrix();
  CoxModel model(patients_of(survival_design(scoring.model.design())));
  std::vector<Ratio> ratios;
  ratios.reserve(matrix.rows());
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    if (i % kFeaturesPerStep == 0) co_yield share_done(i, matrix.rows());
    ratios.push_back(model.fit(matrix.row(i)));
  }
  const auto column = [&](double Ratio::* field) {
    return tabulate(ratios.size(), [&](std::size_t i) { return ratios[i].*field; });
  };
  Scores scores{.score = column(&Ratio::z),
                .p = column(&Ratio::p),
                .details = {{"log_hr", column(&Ratio::log_ratio)},
                            {"se", column(&Ratio::error)},
                            {"hr", column(&Ratio::ratio)},
                            {"hr_low", column(&Ratio::low)},
                            {"hr_high", column(&Ratio::high)}}};
  for (std::size_t i = 0; i < ratios.size(); ++i) {
    if (ratios[i].state != FitState::converged) mark_unscored(scores, i, reason_for(ratios[i].state));
  }
  co_return scores;
}

Explanation explain_cox() {
  return {{{"score", "z", "the score", "log_hr / se"},
           {"log_hr", "β", "log of the hazard ratio for a doubling"},
           {"se", "SE", "its standard error"}}};
}

}  // namespace foldrank
