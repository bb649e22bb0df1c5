#include "signature/folds.hpp"

#include <algorithm>
#include <map>

#include "numeric/random.hpp"

namespace foldrank {

std::vector<Fold> draw_folds(const Outcome& outcome, std::size_t count, std::uint32_t seed,
                             std::uint32_t stream) {
  struct Patient {
    std::uint32_t number = 0;
    bool with_event = false;
    bool without_event = false;
  };
  std::map<std::uint32_t, Patient> by_number;
  for (std::size_t i = 0; i < outcome.patient.size(); ++i) {
    Patient& patient = by_number[outcome.patient[i]];
    patient.number = outcome.patient[i];
    (outcome.event[i] != 0 ? patient.with_event : patient.without_event) = true;
  }
  std::vector<Patient> patients;
  patients.reserve(by_number.size());
  for (const auto& [number, patient] : by_number) patients.push_back(patient);
  Random(seed, stream).shuffle(std::span(patients));
  // Those with samples of both kinds go between the others, so that each kind is dealt out in one run.
  std::ranges::stable_sort(patients, {}, [](const Patient& p) { return p.without_event - p.with_event; });

  std::vector<Fold> folds(std::min(count, patients.size()));
  std::map<std::uint32_t, std::size_t> fold_of;
  for (std::size_t place = 0; place < patients.size(); ++place)
    fold_of[patients[place].number] = place % folds.size();
  for (std::uint32_t i = 0; i < outcome.patient.size(); ++i) {
    const std::size_t own = fold_of[outcome.patient[i]];
    for (std::size_t k = 0; k < folds.size(); ++k)
      (k == own ? folds[k].held_out : folds[k].training).push_back(i);
  }
  return folds;
}

}  // namespace foldrank
