// What a file's words say of its values. Ct values and other logarithms look just like log2, so words are the evidence.
import { quoted } from '../base/text.ts';
import { baseName } from '../files/input.ts';
import type { KeptMatrix } from '../read/matrix.ts';
import type { Scale } from '../read/study.ts';
import type { Recognised } from './recognise.ts';

export interface ScaleHint {
  scale: Scale;
  /** A whole sentence. */
  reason: string;
}

const word = (pattern: string, flags = 'iu'): RegExp => new RegExp(`(?<!\\p{L})(${pattern})(?![\\p{L}\\d])`, flags);

/** The first that is found counts. In capitals, CT is as often a control, DCT a tubule and LN a lymph node. */
const WORDS: [Scale, RegExp][] = [
  ['log2', /log[ _-]?2|LFQ/i],
  ['ct', word('([Δ∆]|d|[Dd]elta[ _-]?){0,2}C[tq]|([Δ∆]|[Dd]elta[ _-]?){1,2}(CT|ct)', 'u')],
  ['ct', word('c[tq][ _-]?(values?|mean)|(rt-?)?q(rt)?-?pcr|rt-pcr|taqman')],
  ['log10', /log[ _-]?10(?!\d)/i],
  ['ln', word('natural[ _-]log(arithms?)?|log1p|ln(?=\\()')],
  ['log2', word('r?log\\p{L}*|vst|voom')],
  ['linear', word('tpms?|[fr]pkms?|cpms?')],
  ['counts', /(?<!(norm|scaled).*)(?<![a-z])(raw|read|gene)?counts?(?![a-z])(?!.*(norm|scaled))/i],
];

const LONGEST_TEXT = 1000;
const NO_AMPLIFICATION = /^(undetermined|no ?c[tq])$/i;

export function scaleHintOf(part: Recognised, { missingSpellings = [] }: KeptMatrix): ScaleHint | undefined {
  const failed = missingSpellings.find((spelling) => NO_AMPLIFICATION.test(spelling));
  if (failed) return { scale: 'ct', reason: `Some cells say ${quoted(failed)}, as in qPCR results.` };
  const { columns = [], headerLine = 0 } = part.layout ?? {};
  const about = part.about ?? part.text?.lines().slice(0, Math.max(headerLine - 1, 0)) ?? [];
  const headingsOf = (role: 'id' | 'sample'): string[] =>
    columns.flatMap((column) => (column.role === role ? [column.heading] : []));
  const samples = headingsOf('sample');
  const names = [part.name, part.worksheet?.workbook ?? ''].map(baseName);
  const texts = [...headingsOf('id'), ...about, ...names].map((text) => text.slice(0, LONGEST_TEXT));
  for (const [scale, pattern] of WORDS) {
    // A word in only some of the samples' headings names a group.
    const shared = samples.every((heading) => heading.length < LONGEST_TEXT && pattern.test(heading))
      ? samples.slice(0, 1)
      : [];
    const found = [...shared, ...texts].map((text) => pattern.exec(text)?.[0]).find(Boolean);
    if (found) return { scale, reason: `The file mentions ${quoted(found)}.` };
  }
  return undefined;
}
