#include "bindings/expose.hpp"
#include "survival/concordance.hpp"
#include "survival/cox.hpp"
#include "survival/kaplan_meier.hpp"

namespace foldrank::bindings {
namespace {

CoxModel new_cox_model(const SurvivalDesign& design) { return CoxModel(patients_of(design)); }

FollowUp patient_follow_up(const CoxModel& model) { return model.patients().follow_up; }

std::vector<double> patient_values(const CoxModel& model, std::span<const double> values) {
  return patient_means(model.patients(), values);
}

}  // namespace

EMSCRIPTEN_BINDINGS(survival) {
  expose_handle<CoxModel>();
  expose<&new_cox_model>("newCoxModel");
  expose<&survival_design>("survivalDesign");
  expose<&excess_events>("excessEvents");
  expose<&CoxModel::fit>("coxRatio");
  expose<&CoxModel::check_hazards>("checkHazards");
  expose<&patient_follow_up>("patientFollowUp");
  expose<&patient_values>("patientValues");
  expose<&survival_by_group>("survivalByGroup");
  expose<&split_evenly>("splitEvenly");
  expose<&concordance>("concordance");
}

}  // namespace foldrank::bindings
