import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CLEAN, MATRIX, problemOf, read, SHEET, tsv } from '../../support/reading.ts';

const csv = MATRIX.replaceAll('\t', ',');
const turned = tsv('sample|g1|g2|g3', 's1|7.25|3.5|12.5', 's2|7.5|3.25|11', 's3|9.125|3.75|12', 's4|9|3.1|11.5');

describe('a matrix as people save it', () => {
  it.each(
    Object.entries({
      tabs: MATRIX,
      commas: csv,
      'commas and spaces': csv.replaceAll(',', ', '),
      'semicolons with decimal commas': MATRIX.replaceAll('\t', ';').replaceAll('.', ','),
      'tabs with decimal commas': MATRIX.replaceAll('.', ','),
      'commas with quoted decimal commas': csv.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
      'aligned spaces': MATRIX.replaceAll('\t', '   ').replace(/^g/gm, '  g'),
      'spaces with decimal commas': MATRIX.replaceAll('\t', ' ').replaceAll('.', ','),
      bars: MATRIX.replaceAll('\t', '|'),
      'every cell quoted': csv.replace(/[^,\n]+/g, '"$&"'),
      'a byte order mark': `\ufeff${csv.replace('id', '"id"')}`,
      CRLF: MATRIX.replaceAll('\n', '\r\n'),
      CR: MATRIX.replaceAll('\n', '\r'),
      'no last line break': MATRIX.trimEnd(),
      'a title': `Expression, second run\n\n${csv}`,
      'a padded title': `Expression,,,,\n,,,,\n${csv}`,
      "Excel's separator line": `sep=,\n${csv}`,
      comments: `# made by, hand\n${csv.replace('g2', '# a, b, c, d, e, f\ng2')}# end\n`,
      'a header behind a comment mark': `#${MATRIX}`,
      'empty rows': `\n${MATRIX.replace('g2', '\n\t\t\t\t\ng2')}\n\n`,
      'empty trailing columns': csv.replaceAll('\n', ',,\n'),
      'a trailing delimiter below the header': csv.replace(/(\.\d+|,9)\n/g, '$1,\n'),
      'an empty first column': csv.replace(/^(?=.)/gm, ','),
      "R's short header": MATRIX.replace('id\t', ''),
      "R's short header, saved again by a spreadsheet": MATRIX.replace('id\t', '').replace('s4', 's4\t'),
      'an empty corner': csv.replace('id', '""'),
      'row numbers': csv.replace(/^id/, ',id').replace(/^g(\d)/gm, '$1,g$1'),
      'ids in the last column': MATRIX.replace(/^(\w+)\t(.*)/gm, '$2\t$1'),
      'a row of units': MATRIX.replace('g1', '\t-\t-\t-\t-\ng1'),
      'a row of totals': `${MATRIX}Total\t23.25\t21.75\t24.875\t23.6\n`,
      'a note below the table': `${MATRIX}\nExported from the core facility\n`,
      'a padded note below the table': `${csv},,,,\nSource: core facility,,,,\n`,
      'exponents and signs': MATRIX.replace('7.25', '+7.25').replace('12.5', '1.25E+01'),
    }),
  )('reads %s', async (_, text) => {
    const study = await read({ 'm.txt': text });
    expect(study).toMatchObject(CLEAN);
    expect(study.pending).toBeUndefined();
  });

  it('reads samples in rows, by the sheet or when told', async () => {
    expect(await read({ 'm.txt': turned, 's.txt': SHEET })).toMatchObject(CLEAN);
    expect(await read({ 'm.txt': turned }, { samplesIn: 'rows' })).toMatchObject(CLEAN);
  });

  it('takes the sheet from a table with samples in rows', async () => {
    const wide = tsv('sample|group|age|g1|g2|g3|g4', 's1|A|61|7.1|3.2|5.5|6', 's2|B|47|7.3|3.1|5.8|6');
    expect(await read({ 'm.txt': wide })).toMatchObject({
      ids: ['g1', 'g2', 'g3', 'g4'],
      sheet: { group: ['A', 'B'], age: ['61', '47'] },
    });
  });

  it.each(['A|A|B|B', '0|0|1|1'])('reads the row of groups %s as a sheet', async (labels) => {
    const study = await read({ 'm.txt': MATRIX.replace('g1', `${tsv(`group|${labels}`)}g1`) });
    expect(study).toMatchObject({ ...CLEAN, sheet: { group: labels.split('|') } });
  });

  it('keeps samples that are numbered, or headed by their groups', async () => {
    expect(await read({ m: MATRIX.replaceAll('s', '') })).toMatchObject({ ...CLEAN, samples: ['1', '2', '3', '4'] });
    const { samples, sheet } = await read({ m: MATRIX.replace(/s[12]/g, 'GC').replace(/s[34]/g, 'N') });
    expect(samples).toEqual(['GC (1)', 'GC (2)', 'N (1)', 'N (2)']);
    expect(sheet.group).toEqual(['GC', 'GC', 'N', 'N']);
  });

  it('loses no feature when there is no header', async () => {
    expect(await read({ m: MATRIX.replace(/.*\n/, '') })).toMatchObject({ ids: CLEAN.ids, values: CLEAN.values });
  });

  it('rounds every number correctly', async () => {
    const numbers = await fc.sample(fc.double({ min: 1e-3, max: 1e6, noNaN: true }), { seed: 1, numRuns: 2000 });
    const rows = numbers.map((number) => [
      number.toPrecision(15),
      String(number),
      number.toFixed(6),
      number.toExponential(20),
    ]);
    const { values } = await read(
      { m: tsv('id|a|b|c|d', ...rows.map((row, i) => `g${i}|${row.join('|')}`)) },
      { scale: 'linear' },
    );
    expect(values).toEqual(rows.map((row) => row.map(Number)));
  });
});

describe('columns that are not samples', () => {
  it.each([
    ['Entrez id', '780|5982|3310'],
    ['Length', '12|30|7'],
    ['s4 Detection Pval', '0.01|0.5|0.2'],
    ['hgnc_id', '12|30|7'],
    ['EG', '780|5982|3310'],
    ['Notes', 'kinase|NA|receptor'],
  ])('sets %s aside', async (heading, cells) => {
    const column = [heading, ...cells.split('|')];
    const lines = MATRIX.trimEnd().split('\n');
    for (const text of [
      lines.map((line, i) => `${line}|${column[i]}`),
      lines.map((line, i) => line.replace('\t', `|${column[i]}|`)),
    ]) {
      const study = await read({ m: tsv(...text) });
      expect(study).toMatchObject(CLEAN);
      expect(study.said).toContain(heading);
    }
  });

  it("sets aside each sample's p-values, whatever their heading", async () => {
    const text = tsv('id|s1|s1_dp|s2|s2_dp', 'g1|7.1|0.01|7.2|0.5', 'g2|8.1|0|8.2|0.25');
    expect((await read({ m: text })).samples).toEqual(['s1', 's2']);
  });

  it('loses no gene that is called like a summary, when samples are in rows', async () => {
    const text = turned.replace('g1', 'MAX');
    expect(await read({ m: text, s: SHEET })).toMatchObject({ ids: ['MAX', 'g2', 'g3'], values: CLEAN.values });
  });

  it('refuses a table in long form', async () => {
    const text = tsv('gene|sample|value', 'g1|s1|7.1', 'g1|s2|7.2', 'g2|s1|8.1', 'g2|s2|8.2');
    expect((await problemOf({ m: text })).cause).toContain('long form');
  });

  it('knows long form by the sheet’s samples, whatever their heading', async () => {
    const rows = ['s1', 's2'].flatMap((run) => ['g1', 'g2', 'g3'].map((gene, i) => `${gene}|${run}|${70 + i}|${i}.5`));
    expect((await problemOf({ m: tsv('gene|run|count|tpm', ...rows), s: SHEET })).cause).toContain('long form');
  });

  it('does not take a column of a sheet that lies sideways for a list of samples', async () => {
    const m = MATRIX.replace('id\t', 'id\tSpecies\t').replace(/^(g\d)/gm, '$1\thuman');
    const s = tsv('sample|s1|s2|s3|s4', 'group|A|A|B|B', 'organism|human|human|human|human');
    expect(await read({ m, s })).toMatchObject({ values: CLEAN.values, sheet: { group: ['A', 'A', 'B', 'B'] } });
  });

  it('follows corrections, by heading or number', async () => {
    const text = tsv('n|probe|name|Length|s1|s2', 'x|p1|TP53 a|4.5|7.1|7.2', 'y|p2|MYC b|5.5|8.1|8.2');
    const reading = { idColumn: 'probe', symbolColumn: '3', sampleColumns: ['length'], annotationColumns: ['s2'] };
    expect(await read({ m: text }, reading)).toMatchObject({
      ids: ['p1', 'p2'],
      symbols: ['TP53 a', 'MYC b'],
      samples: ['Length', 's1'],
    });
    expect((await problemOf({ m: text }, { idColumn: 'gene' })).cause).toMatch(/no column called "gene"/);
  });

  it('follows a stated header line and delimiter', async () => {
    const study = await read({ m: `x,a,b,c,d\ny,1,2,3,4\n${csv}` }, { headerLine: 3, delimiter: 'comma' });
    expect(study).toMatchObject(CLEAN);
  });

  it('refuses a table with no ids', async () => {
    expect((await problemOf({ m: MATRIX.replace(/^\w+\t/gm, '') })).cause).toMatch(/no ids/);
  });
});

describe('commas in numbers', () => {
  const first = async (text, reading) => (await read({ m: text }, { scale: 'linear', ...reading })).values[0][0];
  const unclear = 'id,a,b\ng1,"1,046","2,311"\ng2,"3,500","4,100"\n';

  it('lets the rest of the file decide, however far down', async () => {
    const filler = 'g,"1,046","2,311"\n'.repeat(30_000);
    expect(await first(`${unclear}${filler}g3,"7,2",5\n`)).toBe(1.046);
    expect(await first(`${unclear}${filler}g3,7.2,5\n`)).toBe(1046);
    expect(await first(`${unclear}g3,"1,200,000",5\n`)).toBe(1046);
    expect(await first(`${unclear}g3,512,5\ng4,87,903\ng5,14,260\n`)).toBe(1046);
    expect(await first("id;a;b\ng1;1.046,5;2 311,25\ng2;1'200;4\n")).toBe(1046.5);
  });

  it('asks when it does not, and takes the answer', async () => {
    const { pending, answers } = await read({ m: unclear });
    expect(pending).toMatchObject({ file: 'm', line: 2, column: 2, cause: expect.stringMatching(/1\.046 or 1046/) });
    expect(await Promise.all(answers.map(({ correction }) => first(unclear, correction)))).toEqual([1.046, 1046]);
  });

  it('asks about points that may separate thousands, but not about three decimals', async () => {
    expect(
      (await problemOf({ m: tsv('id|a|b', 'g1|1.046|512', 'g2|87|903', 'g3|14|260', 'g4|5|2.311') })).cause,
    ).toMatch(/1046/);
    expect(await first(tsv('id|a|b', 'g1|7.046|8.512', 'g2|3.870|9.903'))).toBe(7.046);
  });

  it('refuses a file that uses both marks', async () => {
    expect(await problemOf({ m: MATRIX.replace('3.75', '3,75') })).toMatchObject({ line: 3, column: 4 });
  });
});

describe('faults in a row', () => {
  it.each([
    ['a short row', MATRIX.replace('\t3.25', ''), 3, /4 cells.*5 columns/],
    ['a short first row', MATRIX.replace('\t7.5', ''), 2, /4 cells/],
    ['a long row', MATRIX.replace('3.25', '3.25\t1'), 3, /6 cells/],
    ['a last row cut to its id', `${MATRIX}g4`, 5, /1 cell/],
    ['a note between rows', MATRIX.replace('g3', 'the next run starts here\ng3'), 4, /1 cell/],
    ['text in a number', MATRIX.replace('3.75', 'high'), 3, /"high" is not a number/],
    ['text in the first row', MATRIX.replace('7.5', '7.5x'), 2, /"7.5x" is not a number/],
    [
      'a sample that is all text',
      MATRIX.replace(/^(g\d\t[^\t]+\t)[^\t]+/gm, '$1failed'),
      2,
      /"failed" is not a number/,
    ],
    ['a fill value', MATRIX.replace('7.5', '3.4e38'), 2, /larger than any measurement/],
    ['a repeated header', MATRIX + MATRIX, 5, /header comes again/],
    ['an open quote', MATRIX.replace('g2', '"g2'), 3, /quote/],
    ['a quote that closes a row later', `${MATRIX}${tsv('"g4|1|2|3|4', 'g5"|1|2|3|4')}`, 5, /quote/],
    ['a missing heading', MATRIX.replace('\ts4', ''), 1, /header has 4 cells/],
  ])('gives the line and cause of %s', async (_, text, line, cause) => {
    expect(await problemOf({ 'm.tsv': text })).toMatchObject({
      file: 'm.tsv',
      line,
      cause: expect.stringMatching(cause),
    });
  });

  it.each(['', 'NA', 'nan', 'null', 'N/A', '-', '#DIV/0!', '#N/A', '-Inf'])(
    'counts "%s" as missing',
    async (spelling) => {
      const { values, said } = await read({ m: MATRIX.replace('3.25', spelling) });
      expect(values[1]).toEqual([3.5, Number.NaN, 3.75, 3.1]);
      expect(said).toContain('1 missing value');
    },
  );

  it.each(['-999', '0', '3.4e38'])('reads the code %s as missing when told', async (code) => {
    const { values } = await read({ m: MATRIX.replace('3.25', code) }, { missing: [code] });
    expect(values[1]).toEqual([3.5, Number.NaN, 3.75, 3.1]);
  });

  it('offers to read a recurring text as missing', async () => {
    const text = MATRIX.replace(/7\.5|3\.75|11\.5/g, 'BDL');
    const { answers } = await read({ m: text });
    expect((await read({ m: text }, answers[0].correction)).said).toContain('3 missing values');
  });
});

describe('ids', () => {
  const ids = ['007', 'NA', '1-Mar', '1-Mar', '1e5', '#N/A', '__proto__', "5' end", 'a "b" c'];
  const text = tsv('id|s1|s2', ...ids.map((id, i) => `${id}|${i + 2}.5|${i === 2 ? 'NA' : '4.5'}`));

  it.each(['NA', '---', 'NULL', 'NaN', 'None', '.', 'n/a'])('are not collapsed where they are %j', async (id) => {
    const m = MATRIX.replace(/g[13]/g, id);
    expect(await read({ m }, { collapse: 'mean' })).toMatchObject({ ids: [id, 'g2', id], values: CLEAN.values });
  });

  it.each(['na', 'nan'])('are collapsed where they are the fly’s gene %j', async (id) => {
    expect((await read({ m: MATRIX.replace(/g[13]/g, id) }, { collapse: 'mean' })).ids).toEqual([id, 'g2']);
  });

  it('are kept as typed, with duplicates and dates flagged', async () => {
    const study = await read({ m: text });
    expect(study.ids).toEqual(ids);
    expect(study.said).toMatch(/1 duplicate id.*"1-Mar"\.\n.*dates.*"1-Mar"/);
  });

  it.each([
    ['highest', [5.5, 4.5]],
    ['mean', [5, 4.5]],
    ['sum', [10, 4.5]],
  ])('collapse on request to their %s', async (collapse, row) => {
    const study = await read({ m: text }, { collapse });
    expect(study.ids).toEqual([...new Set(ids)]);
    expect(study.values.slice(2, 4)).toEqual([row, [6.5, 4.5]]);
  });
});
