import { range } from 'd3-array';
import { expect, test, vi } from 'vitest';
import { brightestOfEach, builtInSymbols, geneNames, genesOf } from '../../../web/engine/genes/index.ts';
import { geneTable } from '../../../web/engine/genes/table.ts';
import { sharedCore } from '../../../web/node/core.ts';

const core = await sharedCore();
const keysOf = async (...ids) => (await genesOf(core, { ids })).keys;

test('every kind of name leads to the same gene', async () => {
  for (const id of [
    'ERBB2',
    'erbb2',
    ' HER2',
    'ENSG00000141736',
    'ENSG00000141736.14',
    'ENSG00000141736.14_ERBB2',
    'ERBB2|2064',
  ])
    expect(await keysOf(id, 'TP53')).toEqual(['ERBB2', 'TP53']);
  expect(await keysOf('IL8', 'C10orf54', 'ESR1')).toEqual(['CXCL8', 'VSIR', 'ESR1']);
  const { names, aliases } = await geneNames(core, { ids: ['ERBB2'] });
  expect([names[0], aliases[0]]).toEqual(['erb-b2 receptor tyrosine kinase 2', expect.arrayContaining(['HER2'])]);
});

test('mouse genes lead to their orthologues, and keep their own symbols', async () => {
  expect(await keysOf('Trp53', 'Erbb2', 'C3')).toEqual(['TP53', 'ERBB2', 'C3']);
  expect(await builtInSymbols(core, ['ENSMUSG00000059552.13'])).toEqual(['Trp53']);
  expect(await keysOf('ENSMUSG00000059552')).toEqual(['TP53']);
});

test('an alias of several genes, or one beside its gene, is reported and not mapped', async () => {
  const { keys, ambiguous } = await genesOf(core, { ids: ['p16', 'HER2', 'ERBB2', 'TP53'] });
  expect(keys).toEqual(['P16', 'HER2', 'ERBB2', 'TP53']);
  expect(ambiguous).toEqual(['p16', 'HER2']);
});

test("the user's symbols win, and a probe of two proteins is neither", async () => {
  const symbols = ['ESR1', 'DDR1 /// MIR4640', 'HBA1 /// HBA2', ''];
  const { keys } = await genesOf(core, { ids: ['ENSG00000141736', '1007_s_at', '2_at', '3_at'], symbols });
  expect(keys).toEqual(['ESR1', 'DDR1', 'HBA1 /// HBA2', '3_AT']);
});

test('numbers are Entrez ids only on evidence', async () => {
  const { human, mouse } = await geneTable(core);
  for (const { entrez, symbol } of [human, mouse]) {
    for (const step of [1, 100]) {
      const rows = range(0, 15_000, step).filter((row) => entrez[row]);
      const symbols = await builtInSymbols(
        core,
        rows.map((row) => entrez[row]),
      );
      expect(rows.filter((row, i) => symbols[i] !== symbol[row]).length).toBeLessThan(rows.length / 200);
    }
  }
  for (const numbers of [range(1, 500), range(2, 9000, 3), range(7_892_501, 7_899_000), [5, 9, 12, 2064, 7157]])
    expect(await builtInSymbols(core, numbers.map(String))).toBeUndefined();
  expect(await builtInSymbols(core, ['2064', '7157'], true)).toEqual(['ERBB2', 'TP53']);
});

test('ids that need no table unpack none, and a few chance matches make no genes', async () => {
  const builtIn = vi.fn();
  expect(await builtInSymbols({ ...core, builtIn }, ['TP53', '1007_s_at'])).toBeUndefined();
  expect(builtIn).not.toHaveBeenCalled();
  expect(await geneNames(core, { ids: range(1, 400).map((i) => `G${i}`) })).toBeUndefined();
});

test('the brightest feature stands for a gene', () => {
  expect([...brightestOfEach(['A', 'B', 'A', 'A'], [Number.NaN, 1, 3, 3])]).toEqual([
    ['A', 2],
    ['B', 1],
  ]);
});
