// STAR's ReadsPerGene.out.tab, which has no header: the id, and the counts for an unstranded library and for each strand.
import { group, sum } from 'd3-array';
import { withHandles } from '../base/core.ts';
import { stepOf } from '../base/task.ts';
import { listed } from '../base/text.ts';
import { baseName } from '../files/input.ts';
import { columnsWith } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import { type Job, layoutOf, type MatrixFile } from '../read/join.ts';
import { readTable } from '../read/table.ts';
import type { Format } from './format.ts';
import { outlineOf } from './table/columns.ts';
import { frameOf } from './table/frame.ts';

const LIBRARIES = ['unstranded', 'forward-stranded', 'reverse-stranded'];
/** A stranded library has this share of its reads, or more, on one strand. An unstranded one has half on each. */
const LEAST_STRANDED = 0.75;

const offer = (library: number) => ({
  label: `They are ${LIBRARIES[library]}`,
  set: { 'reading.sampleColumns': [String(library + 2)] },
});

/** Undefined for a file with too few reads to tell. */
function libraryOf({ core, task }: Job, file: MatrixFile): Promise<number | undefined> {
  return withHandles(async (own) => {
    const values = own((await readTable(core, file, layoutOf(file), task)).values);
    const [forward = 0, reverse = 0] = [1, 2].map((column) => sum(core.matrixColumn(values, column)));
    const total = forward + reverse;
    return total < 100 ? undefined : forward > LEAST_STRANDED * total ? 1 : reverse > LEAST_STRANDED * total ? 2 : 0;
  });
}

export const star: Format = {
  name: 'STAR gene counts',
  byProducts:
    /(SJ\.out\.tab|Log(\.final|\.progress|\.std)?\.out|\.out\.(ba[im]|bam\.bai|junction|mate[12])|_STAR(tmp|genome|pass1)\/.*)$/,
  recognise({ text, reading }) {
    if (!/^[ "]*N_unmapped\b/im.test(text.opening)) return undefined;
    const frame = frameOf(text, { ...reading, headerLine: 0 });
    const start = frame?.rows.findIndex(({ cells }) => /^N_unmapped$/i.test(cells[0] ?? '')) ?? -1;
    const [above, first] = [frame?.rows[start - 1], frame?.rows[start]];
    // With a header, it is a table that someone has made of several such files.
    if (!frame || !first || frame.headings.length !== 4 || above?.cells[3]) return undefined;
    const rows = frame.rows.slice(start);
    const layout = outlineOf({ ...frame, firstLine: first.line, rows, holds: 'counts' }, { id: 0, sample: () => '' });
    return { kind: 'matrix', layout, isPiece: true };
  },
  async decide(job, { sampleColumns }) {
    const { files, task } = job;
    const taking = (columns: number[]) => ({ options: {}, sampleColumns: columns });
    const stated = [1, 2, 3].filter((column) => sampleColumns?.includes(String(column + 1)));
    if (stated.length > 0) return taking(stated);
    if (files.some((file) => columnsWith(layoutOf(file), 'sample').length < 3)) return { options: {} };
    const found: (number | undefined)[] = [];
    for (const [i, file] of files.entries())
      found.push(await libraryOf({ ...job, task: stepOf(task, i, files.length) }, file));
    const kinds = [...group(files.keys(), (i) => found[i])].filter(([library]) => library !== undefined);
    if (kinds.length > 1) {
      const those = kinds.map(
        ([library = 0, same]) =>
          `${LIBRARIES[library]} (${listed(
            same.map((i) => baseName(files[i]?.name ?? '')),
            3,
          )})`,
      );
      throw new Question({
        cause: `The STAR files come from different kinds of library: ${listed(those)}.`,
        remedy: 'Check that they belong together. If they do, the unstranded counts treat them all alike.',
        remedies: [0, 1, 2].map(offer),
      });
    }
    const library = kinds[0]?.[0] ?? 0;
    const why = library === 0 ? 'neither strand has' : 'one strand has';
    const text = `The libraries are ${LIBRARIES[library]}, as ${why} over three quarters of the reads, so column ${library + 2} is read.`;
    const remedies = [0, 1, 2].filter((other) => other !== library).map(offer);
    return { ...taking([library + 1]), decisions: [{ level: 'info', kind: 'strand', text, remedies, isStep: true }] };
  },
};
