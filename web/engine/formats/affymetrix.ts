import { ProblemError } from '../base/problem.ts';
import { endingOf } from '../files/input.ts';
import { Question } from '../plan/question.ts';
import { readArrays } from '../read/affy/read.ts';
import type { Format, Glance } from './format.ts';

const CALVIN_KIND_OFFSET = 14;

/** What kind of Affymetrix file begins with these bytes, of which 64 are enough. */
export function recogniseAffy(head: Uint8Array): 'cel' | 'cdf' | undefined {
  const start = String.fromCharCode(...head.subarray(0, 64)).replace(/^\xEF\xBB\xBF/, '');
  if (start.startsWith('[CEL]') || start.startsWith('@\0\0\0\x04\0\0\0')) return 'cel';
  // The Calvin container also holds images and results, which are not arrays.
  if (start.startsWith(';\x01') && start.startsWith('affymetrix-calvin-intensity', CALVIN_KIND_OFFSET)) return 'cel';
  if (start.startsWith('[CDF]') || (start.startsWith('C\0\0\0') && start.startsWith('\0\0\0', 5))) return 'cdf';
  return undefined;
}

/** A damaged array must be refused by its reader, and not be left out as some other file. */
const isA = (kind: 'cel' | 'cdf', { name, text }: Glance): boolean =>
  (recogniseAffy(text.bytes) ?? endingOf(name)) === kind;

export const affymetrixCdf: Format = {
  name: 'Affymetrix CDF',
  recognise: (file) => (isA('cdf', file) ? { kind: 'cdf' } : undefined),
};

export const affymetrixCel: Format = {
  name: 'Affymetrix CEL',
  recognise: (file) => (isA('cel', file) ? { kind: 'matrix', isPiece: true } : undefined),
  needs: ['cdf'],
  // MAS5 treats each array alone, so an exclusion need not make it run again.
  decide: async (_, { preprocess, excluded = [] }) => ({
    options: { preprocess, excluded: preprocess === 'mas5' ? [] : excluded.toSorted() },
  }),
  async read({ core, task, files, beside: [cdf], options: { preprocess = 'rma', excluded } }) {
    const arrays = { cels: files.map(({ source }) => source), cdf: cdf?.source };
    const { scale, ...made } = await readArrays(core, { ...arrays, preprocess, excluded }, task).catch((error) => {
      // The problem names the chip, and the CEL files stay open until its description is added.
      throw error instanceof ProblemError && !cdf ? new Question(error.problem) : error;
    });
    return { ...made, arrays, sheet: [], fixed: { scale, reason: `They are ${preprocess.toUpperCase()} values.` } };
  },
};
