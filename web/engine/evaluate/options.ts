import type { LabelKind } from './labels.ts';
import type { Measure } from './set.ts';

export const PAIRED_TESTS = { t: 'Paired t', wilcoxon: 'Wilcoxon signed rank', logitT: 'Paired t on logits' } as const;
export type PairedTest = keyof typeof PAIRED_TESTS;

/** The choices that shape the tables. Plain data. */
export interface TableOptions {
  methods: string[];
  /** Only the sets that bear every one of these labels. A set's name counts as a label. */
  only: string[];
  measure: Measure;
  /** The label that groups the sets for means and wins. */
  by: LabelKind;
  /** The length of the lists whose overlap is counted. */
  top: number;
  test: PairedTest;
  /** The method that is set against each of the others; the first of `methods` when it is not among them. */
  focus?: string | undefined;
  floors: number[];
}

export const DEFAULT_OPTIONS: Omit<TableOptions, 'methods'> = {
  only: [],
  measure: 'auc',
  by: 'preprocessing',
  top: 100,
  test: 't',
  floors: [1, 5, 10, 15],
};

/** Numbers with commas, semicolons or spaces between. Anything else becomes NaN, which the sweep refuses. */
export const asFloors = (text: string): number[] =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
