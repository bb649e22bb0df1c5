// What an analysis saved in an earlier format needs, to open with the choices that it was made under.

import type { Analysis } from '../analysis/analysis.ts';
import { withRemedy } from '../base/finding.ts';
import { isNoOlinkSample } from '../formats/olink.ts';
import { METHODS, methodInfo } from '../methods/table.ts';
import { groupsByLevel, spanningCount } from '../model/cross-table.ts';
import { questionOf } from '../model/design.ts';
import { offScale } from '../model/terms.ts';
import { isNameless } from '../read/features.ts';

/** Raise this, and add a migration and its test, whenever a saved file would otherwise open differently. */
export const FORMAT_VERSION = 5;

/** The settings are not checked yet, and may be anything. */
interface Unchecked {
  reading?: { settled?: unknown };
  preparation?: { excluded?: unknown };
}

/** Format 1 knew the samples of most protein tables by their whole headings, and took Olink's footer for samples. */
function withProteinSamples(settings: Unchecked): object {
  const [settled, excluded] = [settings.reading?.settled, settings.preparation?.excluded];
  if (!Array.isArray(settled) || !Array.isArray(excluded)) return settings;
  const isTurned = settled.some((file) => file?.reading?.samplesIn === 'rows');
  const set = {
    'reading.settled': settled.map((file) => ({ ...file, reading: { ...file?.reading, wholeHeadings: true } })),
    'preparation.excluded': excluded.filter((entry) => !(isTurned && isNoOlinkSample(String(entry?.sample)))),
  };
  return withRemedy(settings, { label: '', set });
}

/** For each earlier format that needs it, what spells out the defaults that have since changed. */
const MIGRATIONS: Record<number, (settings: object) => object> = {
  1: (settings) =>
    withRemedy(withProteinSamples(settings), {
      label: '',
      set: {
        'reading.builtInSymbols': false,
        'comparison.subject': null,
        'comparison.weights': 'none',
        'preparation.background': false,
        'preparation.referenceGenes': 'all',
      },
    }),
};

export function migrated(settings: unknown, version: number): unknown {
  if (!(settings instanceof Object)) return settings;
  const due = Object.entries(MIGRATIONS).filter(([format]) => Number(format) >= version);
  return due.reduce((earlier: object, [, migrate]) => migrate(earlier), settings);
}

/** A mended fault, or a revised method, that changes the numbers of analyses that were saved before it. */
export interface Mended {
  /** The first format that was saved without it. */
  format: number;
  /** `methods` are those that the analysis was saved with. */
  applies(analysis: Analysis, methods: string[]): boolean;
  /** Whether the features or fold changes move, and not only scores. */
  movesResults?: boolean;
  /** Set if it seldom changes anything: the parts of the outcome that it can explain, and is then told of. */
  explains?: string[];
  text: string;
}

/** Signs of the files whose reading was mended. */
const MENDED_READING =
  /^(Counts were corrected|The libraries are \w+-stranded|Passed over as notes|Not read as samples: "Entrez)/;

/** Rows that are merged by symbol no longer show how an unknown one was spelt. */
function mayHaveJoinedNameless({ dataset, study }: Analysis): boolean {
  const { matrix, annotation, notices } = study.description;
  if (matrix?.collapse && matrix.collapseBy === 'symbol') return true;
  if ((matrix?.collapse || annotation) && dataset.ids.some(isNameless)) return true;
  return notices.some(({ text }) => text.startsWith('Left out for want of a gene'));
}

/** Whether a feature has no variance, though its values differ within a group. Fits with other terms always knew. */
function hadRoundingForVariance(analysis: Analysis): boolean {
  const { core, model, design } = analysis;
  const hasTerms = design.pair ?? design.subject ?? design.batches[0] ?? design.covariates[0];
  if (hasTerms && !design.betweenSubjects) return false;
  const { codes, levels } = design.group;
  const kindsIn = (row: number): number =>
    new Set(analysis.values(row).filter((value, j) => !Number.isNaN(value) && (codes[j] ?? -1) >= 0)).size;
  return core.modelEffect(model).variance.some((variance, row) => variance === 0 && kindsIn(row) > levels.length);
}

/** Whether a feature's greatest change in a course is as great, in the other direction, at another time. */
function hasTiedChanges({ core, model, fit, design, comparison }: Analysis): boolean {
  const { contrasts } = questionOf(comparison.asked, design);
  if (contrasts.length < 2) return false;
  const greatest = core.modelEffect(model).estimate;
  return contrasts.some((contrast) => {
    const alone = core.askQuestion(fit, { contrasts: [contrast] });
    const { estimate } = core.modelEffect(alone);
    alone.delete();
    return greatest.some((change, row) => Math.abs(change + (estimate[row] ?? 0)) < 1e-9 * Math.abs(change));
  });
}

export const MENDED: Mended[] = [
  ...METHODS.filter(({ revisedAfter }) => revisedAfter > 0).map(
    ({ id, title, revisedAfter }): Mended => ({
      format: revisedAfter + 1,
      applies: ({ settings }, methods) => [settings.order, ...methods].includes(id),
      text: `The ${title.toLowerCase()} has been revised since this analysis was saved, so its scores and its order differ from those saved. That changes no fold change, p-value or FDR.`,
    }),
  ),
  {
    format: 2,
    applies: ({ study }) => /^(MaxQuant|FragPipe|DIA-NN|Olink)/.test(study.description.matrix?.format ?? ''),
    explains: ['features', 'samples', 'truth labels', 'fold changes'],
    text: 'Since this analysis was saved, tables of proteins have come to be read with 0 as missing, and without decoys, contaminants, controls and footers. Its results therefore differ.',
  },
  {
    format: 2,
    applies: ({ study, dataset }) =>
      study.description.notices.some(({ text }) => MENDED_READING.test(text)) ||
      /\P{ASCII}/u.test([dataset.ids, dataset.samples].join()),
    explains: ['features', 'samples', 'truth labels', 'fold changes'],
    text: 'Since this analysis was saved, faults in reading such files have been mended, so its results differ. See what was noticed while reading.',
  },
  {
    format: 2,
    applies: ({ study }) => study.description.truth !== undefined,
    explains: ['truth labels'],
    text: 'Since this analysis was saved, lists with several ids to a line have come to be read whole, so its true features differ.',
  },
  {
    format: 2,
    applies: ({ core, model }) => core.modelEffect(model).variance.includes(0),
    text: 'Since this analysis was saved, features that do not vary have ceased to shape the moderated t and the FDR, which therefore differ.',
  },
  {
    format: 2,
    applies: ({ fitted }) => fitted.depth !== undefined,
    movesResults: true,
    text: 'Since this analysis was saved, groups whose libraries are far apart in size have come to be compared at equal depth. Fold changes and p-values therefore differ.',
  },
  {
    format: 3,
    applies: ({ fitted }) => fitted.depth !== undefined,
    explains: ['fold changes'],
    text: 'Since this analysis was saved, the fold changes of genes with few counts have ceased to be understated at equal depth. The moderated t and its p-value are as they were.',
  },
  {
    format: 3,
    applies: ({ settings, fitted }, methods) =>
      fitted.weighting !== undefined && [settings.order ?? '', ...methods].some((id) => methodInfo(id)?.needsCounts),
    text: 'Since this analysis was saved, the negative binomial models have come to use the weights of the samples, so their results differ.',
  },
  {
    format: 3,
    applies: ({ fitted, prepared }) => fitted.weighting?.kind === 'samples' && !prepared.counts,
    explains: ['fold changes'],
    text: 'Since this analysis was saved, the quality weights have come to equal limma’s more closely, so its results differ slightly.',
  },
  {
    format: 3,
    applies: ({ design, fitted }) => design.subject !== undefined && fitted.hidden !== undefined,
    movesResults: true,
    text: 'Since this analysis was saved, the noise of subjects with several samples has ceased to be taken for hidden factors. Fold changes and p-values therefore differ.',
  },
  {
    format: 3,
    applies: ({ dataset }) => dataset.unit === 'cycles',
    explains: ['features', 'samples', 'fold changes'],
    text: 'Since this analysis was saved, faults in reading qPCR wells and their reference genes have been mended, so its results differ.',
  },
  {
    format: 4,
    applies: ({ study }) =>
      study.description.notices.some(({ text }) => text.startsWith('Left out, as they are tallies')),
    explains: ['features', 'samples', 'truth labels', 'fold changes'],
    text: 'Since this analysis was saved, rows of totals such as those of its matrix have come to be left out, so its results differ. See what was noticed while reading.',
  },
  {
    format: 4,
    applies: ({ comparison: { trend, subject, cells }, design }) =>
      Boolean(trend && design.betweenSubjects) &&
      spanningCount(groupsByLevel(subject?.values ?? [], cells).values()) > 0,
    movesResults: true,
    text: 'Since this analysis was saved, a trend along a trait of subjects who gave samples to several groups has come to be judged by the subjects’ means. Its results therefore differ.',
  },
  {
    format: 4,
    applies: ({ comparison: { survival, adjust } }) => survival !== undefined && adjust.length > 0,
    explains: ['fold changes'],
    text: 'Since this analysis was saved, the Cox model’s arithmetic has changed. A feature that has too few values to be told from what is adjusted for may have lost or gained its hazard ratio.',
  },
  {
    format: 4,
    applies: ({ settings }) => settings.sets.test === 'fry',
    text: 'Since this analysis was saved, rounding has ceased to play a part in how fry scales each gene. In some designs its p-values for gene sets therefore differ a little.',
  },
  {
    format: 4,
    applies: hasTiedChanges,
    text: 'Since this analysis was saved, rounding has ceased to choose between two times at which a feature changes equally, up and down. The earlier is now shown, so such a feature’s fold change may have the other sign. The moderated F and its p-value are as they were.',
  },
  {
    format: 5,
    applies: ({ study }) =>
      study.description.notices.some(({ text }) => /^(Ditto marks|The sheet has a second header)/.test(text)),
    movesResults: true,
    text: 'Since this analysis was saved, faults in reading such a sheet have been mended, so its results may differ. See what was noticed while reading.',
  },
  {
    format: 5,
    applies: ({ study, comparison: { adjust, keepIncomplete } }) =>
      keepIncomplete &&
      study.description.sheet.some(
        (column) =>
          adjust.some(({ name, kind }) => name === column.name && kind === 'numeric') && offScale(column).length > 0,
      ),
    movesResults: true,
    text: 'Since this analysis was saved, a RIN or DV200 that is off its scale has come to count as unknown. Fold changes and p-values therefore differ.',
  },
  {
    format: 5,
    applies: ({ study }) => study.description.notices.some(({ text }) => text.startsWith('Passed over the header')),
    explains: ['features', 'truth labels', 'fold changes'],
    text: 'Since this analysis was saved, a repeated header has ceased to be read as a feature, so its results differ.',
  },
  {
    format: 5,
    applies: ({ core, model, fitted, prepared }) =>
      fitted.weighting?.kind === 'samples' &&
      (Boolean(prepared.counts) || new Set(core.modelEffect(model).df).size > 1),
    explains: ['fold changes'],
    text: 'Since this analysis was saved, the quality weights of counts, and of values with gaps, have ceased to depend on the order of the rows. Fold changes and p-values therefore differ.',
  },
  {
    format: 5,
    applies: mayHaveJoinedNameless,
    explains: ['features', 'truth labels', 'fold changes'],
    text: 'Since this analysis was saved, rows that have no id or gene, or one such as NA, have ceased to be merged or given symbols, so its results differ.',
  },
  {
    format: 5,
    applies: hadRoundingForVariance,
    text: 'Since this analysis was saved, rounding error has ceased to be taken for the variance of a feature that has none. Such a feature’s t differs, and other moderated statistics may.',
  },
];
