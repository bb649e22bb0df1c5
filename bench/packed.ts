// `foldrank rank` on a matrix as GEO and as a colleague would send it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { tsvParseRows } from 'd3-dsv';
import writeWorkbook from 'write-excel-file/node';
import { beside, medianOfRuns, USERS_NODE, wholeProcess } from './measure.ts';
import type { Row } from './rows.ts';
import { inTemporaryFolder, type StudyFiles } from './studies.ts';

export const rankPacked = (cli: string, { matrix, samples }: StudyFiles): Promise<Row[]> =>
  inTemporaryFolder(async (folder) => {
    const text = readFileSync(matrix, 'utf8');
    const cells = tsvParseRows(text, (row, i) => row.map((cell, j) => (i > 0 && j > 0 ? Number(cell) : cell)));
    const files = { 'matrix.tsv.gz': gzipSync(text), 'matrix.xlsx': await writeWorkbook(cells).toBuffer() };
    const rows: Row[] = [];
    for (const [name, bytes] of Object.entries(files)) {
      const path = join(folder, name);
      writeFileSync(path, bytes);
      rows.push({
        work: `\`rank ${name} --methods modt\`; Rscript`,
        ours: await medianOfRuns(() =>
          wholeProcess(USERS_NODE, [cli, 'rank', path, '--samples', samples, '--methods', 'modt']),
        ),
        r: await medianOfRuns(() => wholeProcess('Rscript', [beside('rank.R'), path, samples])),
      });
    }
    return rows;
  });
