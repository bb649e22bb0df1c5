import type { Study } from '../read/study.ts';
import { type CellEdit, editedSheet, editFindings } from './edits.ts';
import { nearMisses } from './near-misses.ts';

/** The study as the later stages see it: with its sheet corrected, and with the slips that may remain in it. */
export function withEdits(study: Study, cells: readonly CellEdit[]): Study {
  const { dataset, sheets, notices } = study.description;
  if (!dataset) return study;
  const sheet = editedSheet(dataset.samples, study.description.sheet, cells);
  const found = [...editFindings(cells), ...nearMisses(dataset.samples, sheet, sheets)];
  return { ...study, description: { ...study.description, sheet, notices: [...notices, ...found] } };
}
