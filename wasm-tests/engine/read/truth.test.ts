import { describe, expect, it } from 'vitest';
import { MATRIX, problemOf, read, tsv } from '../../support/reading.ts';

const ANNOTATION = tsv('probe|title|Gene Symbol', 'g3|kinase|MYC', 'g2|none|---', 'g1|two|TP53 /// MDM2');
const labels = async (files) => [...(await read({ m: MATRIX, ...files })).truth];

describe('a truth list', () => {
  it.each([
    'g1\ng3\n',
    '\ufeffg1\r\n\r\n g3 \r\ng1',
    'gene_id\n"g1"\n"g3"\n',
    '# confirmed by PCR\ng1\ng3\n',
    'g1, g3',
    'g1 g3',
    'g1;\ng3;\n',
    'G1\nG3\n',
    '"","x"\n"1","g1"\n"2","g3"\n',
    tsv('probe|fold|twin', 'g1|2.5|g2', 'g3|4|none'),
  ])('is read from %j', async (text) => {
    for (const given of [text, [text, 'true']]) {
      const { truth, lists } = await read({ m: MATRIX, 'true.txt': given });
      expect([[...truth], lists[0].absent]).toEqual([[1, 0, 1], []]);
    }
  });

  it.each(['11, 12, 13\n14, 15, 16\n', '11 12\n13\n14 15 16', '11, 12; 13\n14\t15 16', '11;12,13\n14;15|16'])(
    'is read whole from %j',
    async (text) => {
      const m = tsv('GeneID|a|b', ...[10, 11, 12, 13, 14, 15, 16, 17].map((id) => `${id}|7.5|8.25`));
      const { truth, lists } = await read({ m, t: [text, 'true'] });
      expect([[...truth], lists[0].absent]).toEqual([[0, 1, 1, 1, 1, 1, 1, 0], []]);
    },
  );

  it('is never several gene sets, but may be one', async () => {
    const sets = ['FIRST|na|g1|g3', 'SECOND|about it|g2|g3|x'];
    for (const name of ['sets.gmt', 'sets.txt'])
      expect((await problemOf({ m: MATRIX, [name]: [tsv(...sets), 'true'] })).cause).toMatch(/GMT of 2 gene sets/);
    expect(await labels({ 'one.gmt': [tsv(sets[0]), 'true'] })).toEqual([1, 0, 1]);
  });

  it('leaves the rest unjudged when there is a false list', async () => {
    expect(await labels({ 'false.txt': 'g2\n', 'true.txt': 'g1\n' })).toEqual([1, 0, -1]);
    expect(await labels({ 'truth.tsv': tsv('id|changed', 'g1|TRUE', 'g2|FALSE') })).toEqual([1, 0, -1]);
  });

  it('counts and lists the ids that are absent', async () => {
    const { lists, said } = await read({ m: MATRIX, list: 'x1\ng1\nx2\n' });
    expect(lists).toMatchObject([{ entries: ['x1', 'g1', 'x2'], features: 1, absent: ['x1', 'x2'] }]);
    expect(said).toContain('lacks 2 of the 3 true ids: "x1" and "x2"');
  });

  it('is refused if nothing matches, or if it contradicts the false list', async () => {
    expect((await problemOf({ m: MATRIX, list: 'x1\nx2\n' })).cause).toMatch(/None of the true ids/);
    expect((await problemOf({ m: MATRIX, 'true.txt': 'g1\n', 'false.txt': 'g1\ng2\n' })).cause).toMatch(/Both.*"g1"/);
  });

  it('marks every row of a duplicate id, and does not take ranks for ids', async () => {
    const m = MATRIX.replace('g1', '1').replace('g2', '70').replace('g3', '70');
    expect(await labels({ m, t: [tsv('rank|entrez', '1|70'), 'true'] })).toEqual([0, 1, 1]);
  });
});

describe('an annotation', () => {
  it('gives symbols, which a truth list may use', async () => {
    expect((await read({ m: MATRIX, a: ANNOTATION })).symbols).toEqual(['TP53 /// MDM2', '', 'MYC']);
    expect(await labels({ a: ANNOTATION, t: 'mdm2\nMYC\n' })).toEqual([1, 0, 1]);
  });

  it('needs no header, and forgives the version of an id', async () => {
    const m = MATRIX.replace(/g(\d)/g, 'ENSG0$1.4');
    expect((await read({ m, a: ['ENSG01,A\nENSG03,C\n', 'annotation'] })).symbols).toEqual(['A', '', 'C']);
  });

  it.each(['', 'NA', '---'])('gives a feature whose id is %j none of the symbols that have no id', async (id) => {
    const a = tsv('id|symbol', 'g1|TP53', `${id}|LINC1`, 'g3|MYC', `${id}|LINC2`, 'g3|MYCN', 'g3|MYC');
    expect((await read({ m: MATRIX.replace('g2', id), a })).symbols).toEqual(['TP53', '', 'MYC /// MYCN']);
  });

  it('takes the column that the user chooses, and lets features collapse by it', async () => {
    const files = { m: MATRIX, a: tsv('id|symbol|family', 'g1|A1|A', 'g3|A2|A') };
    const study = await read(files, { annotationSymbolColumn: 'family', collapse: 'highest', collapseBy: 'symbol' });
    expect([study.ids, study.values[0][0]]).toEqual([['A', 'g2'], 12.5]);
  });

  it('is refused if it is for another platform', async () => {
    expect((await problemOf({ m: MATRIX, a: ANNOTATION.replace(/g(\d)/g, 'p$1') })).cause).toMatch(
      /No id in the annotation/,
    );
  });
});
