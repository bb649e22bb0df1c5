// What a file's words and ids say of its values. Ct values and other logarithms look just like log2, so these are the evidence.
import { featureNamer } from '../base/named.ts';
import { listed, quoted } from '../base/text.ts';
import { baseName } from '../files/input.ts';
import { namesReferenceGene } from '../formats/table/headings.ts';
import type { Context, KeptMatrix } from '../read/matrix.ts';
import type { Recognised } from './recognise.ts';

/** The alphabets in which an English term could be part of a longer word. All of Unicode's letters are slow to compile. */
const LETTERS = 'a-zA-Z\\u00aa\\u00b5\\u00ba\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u052f';
const word = (pattern: string, flags = 'i'): RegExp =>
  new RegExp(`(?<![${LETTERS}])(${pattern})(?![${LETTERS}\\d])`, flags);
const logTo = (base: string): string => `log[ _(-]?${base}(?!\\d)|base[ _=-]*${base}(?!\\d)`;

/** Alone in capitals, CT is as often a control, DCT a tubule and LN a lymph node. */
const WORDS = {
  log2: [new RegExp(`${logTo('[2₂]')}`, 'i'), word('rlog|vst|voom|npx|(gc)?rma|log[ _-]?cpm')],
  ct: [
    word('([Δ∆]|[Dd]|[Dd]elta[ _-]?){0,2}C[tq]|([Δ∆]|d|[Dd]elta[ _-]?|DELTA[ _-]?){1,2}(CT|ct|CQ|cq)|DDCT', ''),
    word(
      'c[tq][ _-]?(values?|mean)|(rt-?)?q(rt)?-?pcr|rt-pcr|pcr[ _-]arrays?|taqman|cycle[ _-]thresholds?|threshold[ _-]cycles?',
    ),
  ],
  log10: [new RegExp(logTo('(10|₁₀|ten)'), 'i'), word('(common|decimal|decadic)[ _-]log[a-z]*')],
  ln: [word('natural[ _-]log(arithms?)?|log1p|ln(?=\\()|base[ _=-]e|log[ _-]?e')],
  log: [word(`log[${LETTERS}]*`)],
  abundances: [word('tpms?|[fr]pkms?|cpms?')],
  counts: [/(?<!(norm|scaled).*)(?<![a-z])(raw|read|gene)?counts?(?![a-z])(?!.*(norm|scaled))/i],
  intensities: [word('intensit(y|ies)|signals?|fluorescence|microarrays?|mas5|probe[ _.]?sets?|lfq')],
};

/** For each kind of value that there is a sign of, a whole sentence that gives the sign. */
export type Hints = { [Kind in keyof typeof WORDS]?: string | undefined };

/** qPCR cards hold up to some 800 assays. Anything with more features than this is no panel. */
export const LARGEST_PANEL = 1000;
const LONGEST_TEXT = 1000;
const NO_AMPLIFICATION = /^(undetermined|no ?c[tq])$/i;
const ARRAY_PROBE = /_(at|st)$|^(ILMN|A_\d\d)_P?\d+$/;
const ASSAY = /^(assay|detector)([ _.]?(id|name))?$/i;

export function hintsIn(part: Recognised, { missingSpellings = [], ids, holds, about: deep = [] }: KeptMatrix): Hints {
  const { columns = [], headerLine = 0 } = part.layout ?? {};
  const about = part.about ?? part.text?.lines().slice(0, Math.max(headerLine - 1, 0)) ?? [];
  const headingsOf = (role: string) => columns.flatMap((column) => (column.role === role ? [column.heading] : []));
  const [corner = '', samples] = [headingsOf('id')[0], headingsOf('sample')];
  const names = [part.name, part.worksheet?.workbook ?? ''].map(baseName);
  const texts = [corner, ...about, ...deep, ...names].map((text) => text.slice(0, LONGEST_TEXT));
  const mention = (pattern: RegExp): string[] => {
    // A word in only some of the samples' headings names a group.
    const isShared = samples.every((heading) => heading.length < LONGEST_TEXT && pattern.test(heading));
    const found = [...samples.slice(0, Number(isShared)), ...texts].flatMap((text) => pattern.exec(text)?.[0] ?? []);
    return found.map((text) => `The file mentions ${quoted(text)}.`);
  };
  const hints: Hints = Object.fromEntries(
    Object.entries(WORDS).map(([kind, patterns]) => [kind, patterns.flatMap(mention)[0]]),
  );
  const failed = missingSpellings.find((spelling) => NO_AMPLIFICATION.test(spelling));
  if (failed) return { ct: `Some cells say ${quoted(failed)}, as in qPCR results.` };
  if (ASSAY.test(corner)) hints.ct ??= `The ids are headed ${quoted(corner)}, as in qPCR results.`;
  if (part.layout?.missing?.includes('999')) hints.ct ??= 'Missing values are 999, as in Fluidigm’s qPCR results.';
  const probes = ids.slice(0, 200).filter((id) => ARRAY_PROBE.test(id));
  if (2 * probes.length > Math.min(ids.length, 200))
    hints.intensities = `Ids such as ${quoted(probes[0] ?? '')} are an array's.`;
  if (holds === 'intensities') return { ...hints, counts: undefined, intensities: 'The format holds intensities.' };
  return holds === 'counts' ? { counts: 'They come from an assay that counts.' } : hints;
}

/** Says so if all the reference genes of a panel, and at least two, lie far below its median. */
export async function lowReferencesIn({ core, task }: Context, { ids, symbols, profile, take }: KeptMatrix) {
  const isReference = (row: number) => namesReferenceGene(ids[row]) || namesReferenceGene(symbols?.[row]);
  const rows = ids.length > LARGEST_PANEL ? [] : [...ids.keys()].filter(isReference);
  if (rows.length < 2) return undefined;
  const values = await take(task);
  const areLow = rows.every((row) => core.matrixRows(values, row, 1).every((value) => !(value > profile.median - 1)));
  values.delete();
  return areLow ? `The abundant genes ${listed(rows.map(featureNamer({ ids, symbols })))} have low values` : undefined;
}
