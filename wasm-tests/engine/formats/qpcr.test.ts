import { describe, expect, it } from 'vitest';
import { LIGHT_CYCLER_480, QPCR } from '../../support/instruments/qpcr.ts';
import { CYCLES, GENES, GROUPS, SAMPLES } from '../../support/instruments/study.ts';
import { MATRIX, problemOf, read, tsv } from '../../support/reading.ts';

const STUDY = {
  ids: GENES,
  samples: SAMPLES,
  scale: 'ct',
  values: CYCLES.map((cycles) => cycles.map((ct) => expect.closeTo(ct, 10))),
};
const plate = (...wells) => tsv('Well|Sample|Target|Task|Ct', ...wells.map((well, i) => `A${i + 1}|${well}`));

describe('exports with a row a well', () => {
  it.each(Object.entries(QPCR))('%s gives the mean Ct of the wells that count', async (name, wells) => {
    const study = await read({ wells });
    expect(study).toMatchObject(STUDY);
    expect(study.pending).toBeUndefined();
    const namesReference = ['sds', 'quantStudio', 'openArray', 'fluidigm'].includes(name);
    expect(GENES.filter((_, row) => study.probeClasses?.[row] === 'housekeeping')).toEqual(
      namesReference ? ['GEN8'] : [],
    );
    expect(Object.values(study.sheet)).toEqual(['cfx', 'typed'].includes(name) ? [GROUPS] : []);
  });

  it('finds the results of a QuantStudio export that does not name its block', async () => {
    const wells = QPCR.quantStudio.replace(/Block Type.*/, 'Experiment File Name = run.eds');
    expect(await read({ wells })).toMatchObject(STUDY);
  });

  it('takes targets from the names of the files, but only of several', async () => {
    expect(await read(LIGHT_CYCLER_480)).toMatchObject(STUDY);
    expect((await problemOf({ one: LIGHT_CYCLER_480['GEN1.txt'] })).cause).toMatch(/which target each well holds/);
  });

  it("does not take a Rotor-Gene's tubes for features", async () => {
    const run = (ct) => tsv('No.|Color|Name|Type|Ct|Ct Comment|Rep. Ct', `1|255|a|Unknown|${ct}||9.5`, '2|9|b|NTC|||');
    const study = await read({ G1: run(20.5), G2: run(25.5) });
    expect(study).toMatchObject({ ids: ['G1', 'G2'], samples: ['a'], values: [[20.5], [25.5]] });
  });

  it('takes the one name of a well for its gene, if a reference gene is among them', async () => {
    const run = (ct) => tsv('Color|Pos|Name|Cp', '255|A1|GAPDH|18.5', `255|A2|IL6|${ct}`);
    expect(await read({ a: run(25.5), b: run(27.5) })).toMatchObject({ ids: ['GAPDH', 'IL6'], samples: ['a', 'b'] });
  });

  it('does not average the several targets of a plate that names none', async () => {
    const [first, second] = [LIGHT_CYCLER_480['GEN1.txt'], LIGHT_CYCLER_480['GEN8.txt']];
    const files = { both: first + second.split('Status\n')[1], other: LIGHT_CYCLER_480['GEN2.txt'] };
    expect(await problemOf(files)).toMatchObject({ file: 'both', cause: expect.stringContaining('have several') });
  });

  it('counts the same wells once, and passes over the other tables of an export', async () => {
    const files = {
      'run -  Quantification Cq Results.csv': QPCR.cfx,
      'run -  Quantification Summary.csv': QPCR.cfx,
      'run -  Melt Curve Derivative Results_SYBR.csv': 'Temperature,A1,A2\n65,1.5,2.5\n66,1.25,2.25\n',
    };
    const study = await read(files);
    expect(study).toMatchObject(STUDY);
    expect(study.said).toContain('96 wells gave 48 Ct values');
    const curves = QPCR.quantStudio.split('[Results]')[0];
    expect((await problemOf({ curves })).cause).toMatch(/no table with a Ct/);
  });

  it('warns of replicates that disagree, and of a control that amplified', async () => {
    const wells = plate('a|G1||20', 'a|G1||21.5', 'a|G2||30', 'a|G3||Undetermined', '|G1|NTC|38', '|G2|NTC|33');
    const { values, said } = await read({ wells });
    expect(values).toEqual([[20.75], [30], [Number.NaN]]);
    expect(said).toMatch(/more than a cycle apart: G1 in a\.\n.*contamination: "G2"\./);
  });

  it('gives each of three or four wells an equal part in their mean', async () => {
    const wells = plate(
      ...[20, 20.125, 20.625].map((ct) => `a|G1||${ct}`),
      ...[30, 30, 30, 30.5].map((ct) => `a|G2||${ct}`),
    );
    expect((await read({ wells })).values).toEqual([[20.25], [30.125]]);
  });

  it.each(['ΔCt', '∆Ct', '?Ct', '??C?'])('does not take %s for the Ct', async (delta) => {
    const wells = tsv(`Well|Sample|Target|${delta}|Ct`, 'A1|a|G1|3.5|20.5', 'A2|a|G2|1.5|18.5');
    expect((await read({ wells })).values).toEqual([[20.5], [18.5]]);
  });

  it('does not take the table of means that follows the wells for more of them', async () => {
    const means = tsv('Sample|Target|Task|RQ|RQ Min', '1|2|Target|0.5|0.25');
    expect(await read({ wells: plate('a|G1||20', 'a|G2||30') + means })).toMatchObject({ values: [[20], [30]] });
  });

  it("follows LightCycler's marks for excluded wells, references and controls", async () => {
    const wells = tsv(
      'Pos|Sample Name|Target Name|Combined Sample and Target Type|Cp|Excluded',
      'A1|a|G1|Target Unknown|25.5|Unchecked',
      'A2|a|G1|Target Unknown|11.5|Checked',
      'A3|a|G2|Ref Unknown|18.5|Unchecked',
      'A4|b|G1|Target Negative|38.5|Unchecked',
      'A5|c|G2|Ref Standard|12.5|Unchecked',
    );
    expect(await read({ wells })).toMatchObject({
      values: [[25.5], [18.5]],
      probeClasses: ['endogenous', 'housekeeping'],
    });
  });

  it.each(['Amp Status|No Amp', 'Amp Status|NO_AMP', 'Call|Negative'])(
    'gives no Ct to a well with %s',
    async (mark) => {
      const [heading, verdict] = mark.split('|');
      const wells = tsv(`Well|Sample|Target|Cq|${heading}`, 'A1|a|G1|25.5|', `A2|a|G1|7.5|${verdict}`);
      expect((await read({ wells })).values).toEqual([[25.5]]);
    },
  );

  it('does not average two dyes of one well', async () => {
    const wells = tsv('Well|Sample|Target|Reporter|Ct', 'A1|a|T|FAM|25.5', 'A1|a|T|VIC|18.5', 'A2|a|U|VIC|20.5');
    expect(await read({ wells })).toMatchObject({ ids: ['T FAM', 'T VIC', 'U'], values: [[25.5], [18.5], [20.5]] });
  });

  it('names the line of a cell that is no Ct', async () => {
    const wells = plate('a|G1||20', 'a|G2||oops');
    expect(await problemOf({ wells })).toMatchObject({ cause: '"oops" is not a Ct.', line: 3 });
    expect((await read({ wells }, { missing: ['oops'] })).values).toEqual([[20], [Number.NaN]]);
  });

  it('takes a last cycle that several wells share for no amplification', async () => {
    const wells = plate('a|G1||25', 'a|G1||40.0', 'a|G2||40.0', 'a|G3||35', 'a|G3||35');
    expect((await read({ wells })).values).toEqual([[25], [Number.NaN], [35]]);
  });

  it.each([
    ['Color|Status', (i) => `255|remark ${i % 2}`],
    ['Noise|N0', (i) => `${i === 0 ? 'Y' : 'N'}|0.${i + 1}`],
  ])('does not part replicates by %s, which is said of each well', async (headings, cells) => {
    const rows = ['G1|20', 'G1|21', 'G2|30', 'G2|31'].map((well, i) => `A${i + 1}|a|${well}|${cells(i)}`);
    const wells = tsv(`Well|Sample|Target|Cq|${headings}`, ...rows);
    expect(await read({ wells })).toMatchObject({ samples: ['a'], values: [[20.5], [30.5]] });
  });

  it('takes water for a control only if it hardly amplifies, and counts wells that have no name', async () => {
    const wells = plate('water 1|G1||20', 'drought 1|G1||22', 'H2O|G1||36', '|G1||21', '|G1||');
    expect(await read({ wells })).toMatchObject({
      samples: ['water 1', 'drought 1'],
      said: expect.stringContaining('1 well without template and 1 well with no sample or no target'),
    });
  });

  it('does not pass over a second column of Ct values, or take differences for Ct values', async () => {
    const wells = tsv('Sample|Gene|Ct|Reference|Ct', 'a|G1|20.5|R|15.5', 'a|G1|21.5|R|16.5');
    expect((await problemOf({ wells })).cause).toMatch(/2 columns of Ct values/);
    expect((await read({ wells }, { annotationColumns: ['5'] })).values).toEqual([[21]]);
    expect((await problemOf({ wells: plate('a|G1||2.5', 'a|G2||-1.5') })).cause).toBe('"-1.5" is not a Ct.');
  });

  it('leaves a sample sheet that has wells and a Cq', async () => {
    const sheet = tsv('Sample|Group|Well|Cq', 's1|A|A1|24.5', 's2|A|A2|25.5', 's3|B|A3|23.5', 's4|B|A4|26.5');
    expect((await read({ m: MATRIX, sheet })).sheet.Group).toEqual([...'AABB']);
  });

  it.each([
    ['CT', 'second'],
    ['CT1', 'first'],
  ])('leaves a matrix that has a sample called %s', async (sample, name) => {
    const m = tsv(`gene|name|${sample}|KO`, 'g1|first|7.5|8.5', `g2|${name}|3.5|4.5`);
    expect((await read({ m }, { scale: 'log2' })).samples).toEqual([sample, 'KO']);
  });
});

describe('samples of one name', () => {
  const one = plate('a|REF||15', 'a|G1||20', 'b|REF||16', 'b|G1||22');

  it('are one sample on plates of different targets', async () => {
    const two = plate('a|REF||16', 'a|G2||25', 'b|REF||17', 'b|G2||27');
    expect((await read({ one, two })).values).toEqual([
      [15.5, 16.5],
      [20, 22],
      [25, 27],
    ]);
  });

  it('are one however they are capitalised, as targets are', async () => {
    const study = await read({ one, two: plate('A|Ref||16', 'a|G2||25', 'b|REF||17', 'b|G2||27') });
    expect(study).toMatchObject({ ids: ['REF', 'G1', 'G2'], samples: ['a', 'b'] });
  });

  it('are asked about on plates of the same targets', async () => {
    const files = { one, two: one.replace('20', '21') };
    const { answers } = await read(files);
    const [averaged, apart] = await Promise.all(answers.map(({ correction }) => read(files, correction)));
    expect(averaged.values[1]).toEqual([20.5, 22]);
    expect(apart).toMatchObject({
      samples: ['a one', 'b one', 'a two', 'b two'],
      values: [
        [15, 16, 15, 16],
        [20, 22, 21, 22],
      ],
    });
    expect(apart.sheet).toEqual({ name: ['a', 'b', 'a', 'b'], plate: ['one', 'one', 'two', 'two'] });
  });

  it('are called after their files where each plate has the same single name', async () => {
    const [x, y] = [20, 22].map((ct) => plate('Sample01|REF||15', `Sample01|G1||${ct}`));
    expect(await read({ x, y })).toMatchObject({
      samples: ['x', 'y'],
      values: [
        [15, 15],
        [20, 22],
      ],
    });
  });

  it('are told apart by what the table says of them', async () => {
    const m = tsv('Sample|Type|Gene|Ct', 'p1|tumour|G1|20', 'p1|normal|G1|24', 'p1|tumour|G2|21', 'p1|normal|G2|25');
    expect(await read({ m })).toMatchObject({
      samples: ['tumour p1', 'normal p1'],
      sheet: { Type: ['tumour', 'normal'] },
    });
  });
});
