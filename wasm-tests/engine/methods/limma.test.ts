import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { hasR, hasShared, root, shared } from '../../support/needs.ts';
import { column, core, defaults, withModel, withNaN } from '../../support/r-studies.ts';
import { expectClose, numbers, readTsv } from '../../support/tables.ts';

const fixtures = join(root, 'wasm-tests/fixtures/model');
const TOLERANCE = 1e-10;
// limma finds the robust prior's df only to 1e-8 in df/(1 + df), and small p-values magnify that.
const ROBUST_TOLERANCE = 1e-6;

/** `key` is a method's id or "f", then perhaps "robust". P-values are compared relatively, however small. */
function expectAsR(model, key, expected) {
  const [id, robust] = key.split(' ');
  const options = { ...defaults, robust: Boolean(robust) };
  const scores = id === 'f' ? core.scoreAllGroups(model, options).f : core.scoreMethod(model, id, options);
  for (const [name, values] of Object.entries(expected)) {
    const floor = name === 'p' || name === 'fdr' ? 1e-300 : 1;
    expectClose(column(scores, name), withNaN(values), robust ? ROBUST_TOLERANCE : TOLERANCE, floor);
  }
}

const studies = JSON.parse(gunzipSync(readFileSync(join(fixtures, 'studies.json.gz'))));

describe.each(Object.entries(studies))('%s', (_, study) => {
  test.each(Object.entries(study.expected))('%s equals R', (key, expected) =>
    withModel(study, (model) => expectAsR(model, key, expected)),
  );

  test('the reported fold change is the middle of its interval', async () => {
    const { low, high } = study.expected.modt;
    const middles = withNaN(low).map((value, i) => (value + high[i]) / 2);
    expectClose(await withModel(study, core.reportedEstimates), middles, TOLERANCE);
  });
});

describe.skipIf(!hasShared() || !hasR('limma', 'edgeR', 'jsonlite'))('real cohorts equal limma', () => {
  test.each([
    ['kidney_ffpe_counts', { a: 'normal', b: 'tumour', pair: 'patient', counts: true }],
    ['maqc_illumina_3sites', { a: 'A', b: 'B', batches: 'site' }],
    ['ovarian_nanostring', { a: 'HGSC', b: 'CCC', batches: 'codeset', counts: true }],
    ['u133a_latin_square', { a: 'Expt1', b: 'Expt5' }],
  ])('%s', { timeout: 120_000 }, async (name, comparison) => {
    const script = ['cohort.R', shared('cohorts', name), JSON.stringify(comparison)];
    const study = JSON.parse(execFileSync('Rscript', script, { cwd: fixtures, maxBuffer: 1e8, stdio: 'pipe' }));
    expect(study.expected).toHaveProperty('modt');
    await withModel(study, (model) => {
      for (const [key, expected] of Object.entries(study.expected)) expectAsR(model, key, expected);
    });
  });
});

describe.skipIf(!hasShared())('the reference scores', () => {
  test.each([
    ['benchmark', 'golden_spike_3v3', 'A', 'B'],
    ['benchmark', 'u95a_rma_12v12', 'A', 'B'],
    ['cohorts', 'GSE781', 'normal', 'tumour'],
  ])('%s/%s', async (folder, name, a, b) => {
    const samples = readTsv(shared(folder, name, 'samples.tsv'));
    const rows = readTsv(shared(folder, name, 'matrix.tsv.gz'));
    const expected = readTsv(shared('expected', `${name}_scores.tsv.gz`));
    const values = rows.map((row) => samples.map(({ sample }) => Number(row[sample])));
    await withModel({ values, sheet: { group: samples.map(({ group }) => group) }, a, b }, (model) => {
      for (const id of ['wad', 'ad', 'fc', 'w', 't', 'welch', 'modt', 'ibmt']) {
        expectClose(core.scoreMethod(model, id, defaults).score, numbers(expected, id), TOLERANCE);
      }
      expectClose(core.scoreMethod(model, 'modt', defaults).p, numbers(expected, 'modt_p'), TOLERANCE, 1e-300);
    });
  });
});
