import type { Design, Factor, Question } from '#core';
import type { SheetColumn } from '../read/study.ts';
import type { Comparison } from './comparison.ts';
import { difference } from './fit.ts';
import { levelsOf } from './levels.ts';
import { measurement } from './terms.ts';

export function factorOf({ name, values }: SheetColumn, samples: Uint32Array): Factor {
  const labels = Array.from(samples, (sample) => values[sample]);
  const levels = levelsOf(labels).map((level) => level.name);
  const codes = new Map<string | undefined, number>(levels.map((level, code) => [level, code]));
  return { name, levels, codes: Int32Array.from(labels, (label) => codes.get(label) ?? -1) };
}

/** The comparison as the core takes it, for a matrix whose columns are these samples of the dataset. */
export function designOf({ grouping, pair, adjust }: Comparison, samples: Uint32Array): Design {
  const group = factorOf({ name: grouping.column ?? 'group', values: grouping.labels }, samples);
  return {
    group,
    pair: pair && factorOf(pair, samples),
    batches: adjust.filter((term) => term.kind === 'categorical').map((term) => factorOf(term, samples)),
    covariates: adjust
      .filter((term) => term.kind === 'numeric')
      .map(({ name, values }) => ({
        name,
        values: Float64Array.from(samples, (sample) => measurement(values[sample])),
      })),
  };
}

export function questionOf({ a, b }: Comparison, design: Design): Question {
  return difference(design, design.group.levels.indexOf(a.name), design.group.levels.indexOf(b.name));
}
