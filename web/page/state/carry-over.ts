// Which of the user's settings still hold when one of a study's files is replaced.
import type { Settings } from '../../engine/analysis/settings.ts';

/** How the old matrix was read says nothing of the new one, and samples that it lacks need no choices. */
export function forNewMatrix(settings: Settings, samples: string[]): Settings {
  const { reading, sheet, preparation, comparison } = settings;
  const { preprocess, collapse, collapseBy, missing, sheetIdColumn, annotationSymbolColumn } = reading;
  const present = new Set(samples);
  const isPresent = ({ sample }: { sample: string }): boolean => present.has(sample);
  const isOtherFile = ({ use }: { use: string }): boolean => use !== 'matrix';
  return {
    ...settings,
    reading: {
      preprocess,
      collapse,
      collapseBy,
      missing,
      sheetIdColumn,
      annotationSymbolColumn,
      blanks: reading.blanks,
      matches: reading.matches?.filter(isPresent),
      uses: reading.uses?.filter(isOtherFile),
      settled: reading.settled?.filter(isOtherFile),
    },
    sheet: { cells: sheet.cells.filter(isPresent) },
    preparation: { ...preparation, excluded: preparation.excluded.filter(isPresent) },
    comparison: { ...comparison, moved: comparison.moved?.filter(isPresent) },
  };
}

export const hasHandWork = ({ comparison, sheet }: Settings): boolean =>
  Boolean(comparison.assigned || comparison.moved?.length || sheet.cells.length);

/** A new sheet is dropped in order to be used, so whatever was set by hand in place of the old one gives way. */
export function forNewSheet(settings: Settings): Settings {
  const { reading, comparison } = settings;
  return {
    ...settings,
    reading: {
      ...reading,
      sheetIdColumn: undefined,
      blanks: undefined,
      settled: reading.settled?.filter(({ use }) => use !== 'samples'),
    },
    sheet: { cells: [] },
    comparison: { ...comparison, assigned: undefined, moved: undefined },
  };
}
