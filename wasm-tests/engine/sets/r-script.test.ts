import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { rScriptArchive } from '../../../web/engine/export/r-script.ts';
import { directionOf, testSets } from '../../../web/engine/sets/index.ts';
import { setsScriptFiles } from '../../../web/engine/sets/r-script.ts';
import { openSession } from '../../../web/node/index.ts';
import { folderWith } from '../../support/cli.ts';
import { genes, NAMES } from '../../support/named-genes.ts';
import { hasR } from '../../support/needs.ts';
import { asInputs, smallStudy } from '../../support/small-study.ts';
import { expectClose, numbers, readTsv } from '../../support/tables.ts';

const ids = genes.map(NAMES.symbols);
const study = smallStudy({ ids });
const STUDIES = {
  paired: study,
  counts: smallStudy({ ids, counts: true }),
  gaps: { ...study, 'matrix.tsv': study['matrix.tsv'].replace(/\t\d+\.\d{3}[0-3]7\b/g, '\tNA') },
  subjects: {
    ...study,
    'samples.tsv': study['samples.tsv']
      .replace(/\t(normal|tumour)\t([1-4])/g, '\t$1\t$1$2')
      .replace(/(l|r)[24]\t/g, (_, end) => `${end}1\t`),
  },
};
const session = await openSession();

test.skipIf(!hasR('limma', 'edgeR', 'statmod')).each([
  ['checked', 'counts'],
  ['checked', 'gaps'],
  ['checked', 'subjects'],
  ['camera', 'paired'],
  ['fry', 'counts'],
  ['gsea', 'paired'],
  ['ora', 'paired'],
  ['ssgsea', 'gaps'],
])('R repeats the test %s on the %s study', async (name, kind) => {
  const analysis = await session.analyse(asInputs(STUDIES[kind]), {
    reading: { scale: kind === 'counts' ? 'counts' : 'log2' },
    sets: { test: name },
  });
  expect(Boolean(analysis.design.subject)).toBe(kind === 'subjects');
  const files = await setsScriptFiles(analysis);
  // limma finds the subjects' correlation to only a few digits, so it is given ours.
  const { correlation = 0 } = analysis.description.summary;
  files['sets.R'] = files['sets.R'].replace('source("analysis.R")', `$&; correlation <- ${correlation}`);
  const zip = await rScriptArchive(analysis, {}, files);
  const folder = folderWith(unzipSync(new Uint8Array(await zip.arrayBuffer())));
  execFileSync('Rscript', ['sets.R'], { cwd: folder, stdio: 'pipe' });
  const [rows, results] = [readTsv(join(folder, 'limma-sets.tsv')), await testSets(analysis)];
  const places = rows.map(({ set }) => results.names.indexOf(set));
  const ours = (values) => places.map((set) => values[set]);
  expect(rows.map(({ direction }) => direction)).toEqual(places.map((set) => directionOf(results, set)));
  expect(rows).toHaveLength(results.names.length);
  if (name === 'gsea') return expectClose(ours(results.columns[0].values), numbers(rows, 'es'), 1e-10);
  for (const column of ['p', 'fdr']) expectClose(ours(results[column]), numbers(rows, column), 1e-6, 0);
});
