import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openSession, setsTable, testSets } from '../../../web/node/index.ts';
import { genes, gmtOf, NAMES } from '../../support/named-genes.ts';
import { asInputs, smallStudy } from '../../support/small-study.ts';

const session = await openSession();

async function tested(name, sets = {}, own = {}) {
  const files = [
    ...asInputs(smallStudy({ ids: genes.map(name) })),
    ...asInputs(own).map((file) => ({ ...file, role: file.name.includes('.gmt') ? undefined : 'sets' })),
  ];
  return testSets(await session.analyse(files, { sets }));
}

test('every way of naming genes gives the same sets', async () => {
  const expected = setsTable(await tested(NAMES.symbols));
  for (const name of [NAMES.entrez, NAMES.ensembl, NAMES.mouse])
    expect(setsTable(await tested(name))).toEqual(expected);
});

test('a GMT gives the same however it names genes or was saved', async () => {
  const plain = gmtOf(NAMES.symbols);
  const expected = await tested(NAMES.ensembl, {}, { 'plain.gmt': plain });
  expect(expected).toMatchObject({ names: ['raised', 'other'], size: [20, 40] });
  const cells = plain.toLowerCase().replaceAll('\tna\t', '\t"a, b"\t').replaceAll('\t', ',');
  const files = {
    'entrez.gmt.gz': gzipSync(gmtOf(NAMES.entrez)),
    'mouse.txt': gmtOf(NAMES.mouse),
    'excel.gmt': `\ufeffMy sets,,\r\n\r\n${cells.replaceAll('\n', ',,\r\n')}`,
  };
  for (const [name, content] of Object.entries(files))
    expect(setsTable(await tested(NAMES.ensembl, {}, { [name]: content })), name).toEqual(setsTable(expected));
});

test.each([['camera'], ['fry'], ['gsea'], ['gsea', 'wad'], ['gsea', 'rp'], ['ora'], ['ssgsea']])(
  '%s %s finds the raised set',
  async (name, ranking = undefined) => {
    const { names, order, statistic, fdr } = await tested(NAMES.symbols, { test: name, ranking });
    expect(names[order[0]]).toBe('HALLMARK_HYPOXIA');
    expect(statistic[order[0]]).toBeGreaterThan(0);
    expect(fdr[order[0]]).toBeLessThan(0.05);
  },
);

test('a long test stops when it is cancelled', async () => {
  const files = asInputs(smallStudy({ ids: genes.map(NAMES.symbols) }));
  const analysis = await session.analyse(files, { sets: { test: 'gsea', permutations: 10_000_000 } });
  const cancel = new AbortController();
  const onProgress = ({ label }) => label === 'Testing gene sets' && cancel.abort();
  await expect(testSets(analysis, { signal: cancel.signal, onProgress })).rejects.toThrow(/abort/i);
});

test.each(['camera', 'gsea', 'ora'])('the table of %s has the direction and the FDR of each set', async (name) => {
  const files = asInputs(smallStudy({ ids: genes.map(NAMES.symbols) }));
  for (const [a, b, direction] of [
    ['normal', 'tumour', 'up'],
    ['tumour', 'normal', 'down'],
  ]) {
    const results = await testSets(await session.analyse(files, { comparison: { a, b }, sets: { test: name } }));
    const { columns, order } = setsTable(results);
    const first = Object.fromEntries(columns.map(({ name, values }) => [name, values[order[0]]]));
    expect(first).toMatchObject({ set: 'HALLMARK_HYPOXIA', direction });
    expect(first.fdr).toBeGreaterThan(first.p);
  }
});

test('a gene that a set names twice counts once', async () => {
  const twice = [NAMES.symbols, (row) => NAMES.symbols(row).toLowerCase()].flatMap((name) =>
    genes.slice(0, 20).map(name),
  );
  const { size } = await tested(NAMES.symbols, {}, { 'twice.gmt': ['raised', 'na', ...twice].join('\t') });
  expect(size).toEqual([20]);
});

test('over-representation follows a change of the thresholds', async () => {
  const files = asInputs(smallStudy({ ids: genes.map(NAMES.symbols) }));
  const at = async (fold) => testSets(await session.analyse(files, { sets: { test: 'ora' }, display: { fold } }));
  await at(1);
  expect((await at(4)).how).toContain('4-fold');
});
