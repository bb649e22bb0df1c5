import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { core, design, readRows, score } from '../../support/models.ts';
import { hasShared, root, shared } from '../../support/needs.ts';
import { expectClose, numbers, readTsv } from '../../support/tables.ts';

describe("R's values for a small study", () => {
  const fixture = (name) => join(root, 'wasm-tests/fixtures/statistics', name);
  const rows = readRows(fixture('values.tsv.gz'));
  const expected = readTsv(fixture('scores.tsv.gz'));
  const designs = {
    plain: design('AAAABBBBB'),
    paired: design('AAAABBBB.', { pair: '12341234.' }),
    batch: design('AAAABBBBB', { batch: '111212222' }),
  };

  test.each(['samt', 'samt_paired', 'shrinkt', 'cat', 'rp', 'rp_paired', 'rp_batch', 'dfc', 'dfc_batch'])(
    '%s',
    (name) => {
      const [id, kind = 'plain'] = name.split('_');
      expectClose(score(id, rows, designs[kind]).score, numbers(expected, name), id === 'rp' ? 4e-9 : 1e-10);
    },
  );

  test.each(['delta2', 'pThreshold'])("DFC's %s", (name) => {
    expectClose(score('dfc', rows, designs.plain).details[name], numbers(expected, `dfc_${name}`), 1e-10, 0);
  });
});

describe.skipIf(!hasShared())('the reference data', () => {
  function load(folder) {
    const groups = readTsv(shared(folder, 'samples.tsv')).map((row) => row.group);
    const rows = readRows(shared(folder, 'matrix.tsv.gz'), 1);
    const logged = folder.includes('mas5')
      ? rows.map((row) => row.map((value) => Math.log2(Math.max(1, value))))
      : rows;
    return (id) => score(id, logged, design(groups));
  }

  function truth(folder) {
    const path = (name) => shared(folder, `${name}.txt`);
    const list = (name) => new Set(readFileSync(path(name), 'utf8').split('\n'));
    const [yes, no] = [list('true'), existsSync(path('false')) && list('false')];
    const table = readTsv(shared(folder, 'matrix.tsv.gz'));
    const label = (id) => (yes.has(id) ? 1 : !no || no.has(id) ? 0 : -1);
    return Int32Array.from(table, (row) => label(row[table.columns[0]]));
  }

  test.each(['cohorts/GSE781', 'benchmark/golden_spike_3v3', 'benchmark/u95a_rma_12v12'])('scores of %s', (folder) => {
    const scores = load(folder);
    const expected = readTsv(shared('expected', `${folder.split('/')[1]}_scores.tsv.gz`));
    for (const [id, tolerance] of Object.entries({ samt: 1e-10, shrinkt: 1e-10, rp: 1e-5 })) {
      expectClose(scores(id).score, numbers(expected, id), tolerance);
    }
  });

  test('AUC and SPA on every benchmark set', () => {
    const expected = readTsv(shared('expected/benchmark.tsv'));
    const dfcShortfalls = [];
    for (const set of new Set(expected.map((row) => row.set))) {
      const [scores, labels] = [load(`benchmark/${set}`), truth(`benchmark/${set}`)];
      for (const id of ['samt', 'shrinkt', 'rp', 'dfc']) {
        const row = expected.find((row) => row.set === set && row.method === id);
        const { auc, spa05 } = core.evaluateRanking(scores(id).rank, labels);
        if (id === 'dfc') dfcShortfalls.push(row.auc - auc);
        else expectClose([auc, spa05], [Number(row.auc), Number(row['spa_0.05'])], 1e-6);
      }
    }
    expect(dfcShortfalls).toHaveLength(12);
    expect(mean(dfcShortfalls)).toBeLessThan(0.005);
  }, 120_000);
});
