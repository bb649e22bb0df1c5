import { execFileSync } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { mean, sum } from 'd3-array';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { inputFile } from '../../../web/engine/files/input.ts';
import { heatMap, heatMapTable } from '../../../web/engine/quality/heat-map.ts';
import { assessQuality } from '../../../web/engine/quality/index.ts';
import { pValueHistogram } from '../../../web/engine/quality/p-values.ts';
import { openCore } from '../../../web/node/core.ts';
import { hasR, hasShared, shared } from '../../support/needs.ts';
import { fixture, sampleNames } from '../../support/preparing.ts';
import { expectClose } from '../../support/tables.ts';

const core = await openCore();

function open(files, settings) {
  const session = new Session(core);
  onTestFinished(() => session.delete());
  return session.open(files, settings);
}

describe('a study of three groups', () => {
  const samples = sampleNames(9);
  const lines = [['id', ...samples], ...fixture('values').map((row, index) => [`f${index}`, ...row])];
  const files = [inputFile('values.tsv', new Blob([lines.map((line) => line.join('\t')).join('\n')]))];
  const assigned = samples.map((sample, column) => ({ sample, level: 'bbbbcaaca'[column] }));
  const settings = { comparison: { assigned, a: 'a', b: 'b' }, order: 'modt' };

  test('the heat map has the top features, as z-scores over the compared samples', async () => {
    const { analysis } = await open(files, settings);
    const map = await heatMap(analysis, { features: 5, clusterSamples: false });
    const { rank } = await analysis.scores('modt');
    expect(map.features.map(({ row }) => rank[row])).toEqual([1, 2, 3, 4, 5]);
    const { columns } = heatMapTable(map);
    expect(columns.map(({ name }) => name)).toEqual(['id', 's6', 's7', 's9', 's1', 's2', 's3', 's4']);
    const first = columns.slice(1).map(({ values }) => values[0]);
    expectClose([mean(first), sum(first, (z) => z * z) / 6], [0, 1], 1e-12);
    expect((await heatMap(analysis, { samples: 'all' })).tracks[0].labels.join('')).toBe('bbbbcaaca');
  });

  test('the histogram holds every p-value', async () => {
    const { analysis } = await open(files, settings);
    const counts = await pValueHistogram(analysis);
    expect(sum(counts)).toBe(61);
    expect(counts[0]).toBe((await analysis.scores('modt')).p.filter((p) => p < 0.05).length);
  });
});

describe.skipIf(!hasShared())('the FFPE kidney counts', () => {
  const path = shared('cohorts/kidney_ffpe_counts/matrix.tsv.gz');
  const sheet = async () =>
    inputFile('samples.tsv', await openAsBlob(shared('cohorts/kidney_ffpe_counts/samples.tsv')));

  test.skipIf(!hasR('edgeR'))('are prepared as edgeR prepares them', async () => {
    const script = `y <- edgeR::DGEList(read.delim(commandArgs(TRUE), row.names = 1), group = rep(1:2, 16))
      y <- edgeR::calcNormFactors(y[edgeR::filterByExpr(y), , keep.lib.sizes = FALSE])
      cat(sprintf("%.15g", t(edgeR::cpm(y, log = TRUE))))`;
    const expected = execFileSync('Rscript', ['-e', script, path], { encoding: 'utf8', maxBuffer: 2 ** 26 });
    const { prepared } = await open([inputFile('matrix.tsv.gz', await openAsBlob(path)), await sheet()]);
    expectClose(core.matrixRows(prepared.values, 0, 20_000), expected.split(' ').map(Number), 1e-12);
  });

  test('flag one widely spread sample, and no other tumour', async () => {
    const opened = await open([inputFile('matrix.tsv.gz', await openAsBlob(path)), await sheet()]);
    const { flags, samples } = await assessQuality(core, opened);
    expect(flags.map(({ column }) => samples[column])).toEqual(['TF22']);
  });
});
