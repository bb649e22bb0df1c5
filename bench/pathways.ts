// node bench/pathways.ts DATA [RUNS]: how often each test of gene sets calls any under random labels, and where it
// ranks known pathways. DATA is the folder of reference data. See docs/gene-sets.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, range, shuffler } from 'd3-array';
import { tsvParse } from 'd3-dsv';
import { randomLcg } from 'd3-random';
import type { PartialSettings } from '../web/engine/analysis/settings.ts';
import { testSets } from '../web/engine/sets/index.ts';
import { openFiles, openSession } from '../web/node/index.ts';

const [data = '', runs = '25'] = process.argv.slice(2);
const session = await openSession();
const sheetOf = (path: string) => tsvParse(readFileSync(join(data, path), 'utf8'));
const line = (...cells: unknown[]): void => console.log(`| ${cells.join(' | ')} |`);

line('Study', 'Target', 'camera’s rank', 'The default’s', 'Its FDR');
for (const { study = '', collection, set = '', camera_rank } of sheetOf('pathway_benchmark/targets.tsv')) {
  const folder = `pathway_benchmark/${study}`;
  const own = collection === 'hallmark' ? [] : [join(data, `gene_sets/${collection}.gmt.gz`)];
  const pair = sheetOf(`${folder}/samples.tsv`).columns.find((name) => name === 'block');
  const analysis = await session.analyse(await openFiles([join(data, folder), ...own]), { comparison: { pair } });
  const { names, order, fdr } = await testSets(analysis);
  line(study, set, camera_rank, 1 + order.indexOf(names.indexOf(set)), fdr[names.indexOf(set)]?.toPrecision(2));
}

/** Each study's samples are drawn from one of its groups, where it has any. */
const NULL_STUDIES: [folder: string, group?: string][] = [
  ['survival/breast_duke'],
  ['survival/ovarian_GSE51088'],
  ['survival/ovarian_GSE19829'],
  ['survival/dlbcl_rchop'],
  ['survival/breast_expo'],
  ['cohorts/kidney_ffpe_counts', 'tumour'],
];
const TRIED: NonNullable<PartialSettings['sets']>[] = [
  { collection: 'hallmark' },
  { collection: 'go-bp' },
  { collection: 'hallmark', test: 'camera' },
  { collection: 'hallmark', test: 'gsea', permutations: 1000 },
];

console.log();
line('Study', 'Samples', 'Default, Hallmark', 'Default, GO', 'camera, Hallmark', 'GSEA, Hallmark');
const shuffle = shuffler(randomLcg(0.17));
for (const [folder, group] of NULL_STUDIES) {
  const files = await openFiles([join(data, folder, 'matrix.tsv.gz')]);
  const samples = sheetOf(`${folder}/samples.tsv`).flatMap((row) =>
    !group || row.group === group ? (row.sample ?? []) : [],
  );
  const reading = { scale: folder.includes('dlbcl') ? ('log2' as const) : undefined };
  for (const size of [3, 8]) {
    const called: boolean[][] = TRIED.map(() => []);
    for (const _ of range(Number(runs))) {
      const assigned = shuffle(samples)
        .slice(0, 2 * size)
        .map((sample, j) => ({ sample, level: j < size ? 'A' : 'B' }));
      for (const [i, sets] of TRIED.entries()) {
        const { fdr } = await testSets(await session.analyse(files, { reading, comparison: { assigned }, sets }));
        called[i]?.push(fdr.some((rate) => rate <= 0.05));
      }
    }
    line(folder, `${size} v ${size}`, ...called.map((own) => `${Math.round(100 * (mean(own, Number) ?? 0))}%`));
  }
}
session.delete();
