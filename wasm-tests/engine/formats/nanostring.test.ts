import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/universal';
import { chooseGrouping } from '../../../web/engine/model/grouping.ts';
import { GEOMX, GEOMX_NCOUNTER, plexSetLane, SEGMENTS } from '../../support/instruments/nanostring.ts';
import { COUNTS, GENES, GROUPS, text } from '../../support/instruments/study.ts';
import { problemOf, read } from '../../support/reading.ts';
import { compare } from '../../support/sheets.ts';

it('reads each set of a PlexSet lane as a sample, with the controls of its lane', async () => {
  const { ids, samples, values, probeClasses, attributes } = await read({
    'a.RCC': plexSetLane(1),
    'b.RCC': plexSetLane(2),
  });
  expect([samples.length, samples[0], samples[11]]).toEqual([12, 'a set 1', 'b set 6']);
  expect(GENES.map((gene) => values[ids.indexOf(gene)])).toEqual(COUNTS.map((counts) => [...counts, ...counts]));
  expect(values[ids.indexOf('POS_2')]).toEqual(samples.map(() => 4002));
  expect(ids.filter((_, row) => probeClasses[row] === 'housekeeping')).toEqual(['GEN7', 'GEN8']);
  expect(attributes[0].values.join('')).toBe('111111222222');
});

it("takes neither PlexSet's lanes nor its sets for groups, and adjusts for the sets", async () => {
  const { samples, sheet } = await read({ 'lane_a.RCC': plexSetLane(1), 'lane_b.RCC': plexSetLane(2) });
  const columns = Object.entries(sheet).map(([name, values]) => ({ name, values }));
  expect(chooseGrouping(samples, columns, {}).labels).toEqual(samples.map(() => undefined));
  const sets = sheet['probe set'].map((set) => set.replace(' ', '')).join(' ');
  const { adjust } = compare({ group: 'a b a b a b b a b a b a', 'probe set': sets });
  expect(adjust.map(({ name }) => name)).toEqual(['probe set']);
});

describe('GeoMx', () => {
  const workbook = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBlob();
  const STUDY = { ids: GENES, samples: SEGMENTS, sheet: { group: GROUPS } };

  it('reads the targets of a workbook, with what the segment properties say of the samples', async () => {
    const study = await read({ book: await workbook(GEOMX) });
    expect(study).toMatchObject({ ...STUDY, values: COUNTS, scale: 'counts' });
    expect(Object.keys(study.sheet)).toEqual(['slide specimen', 'AOINucleiCount', 'group']);
  });

  it('joins probes by their geometric mean, from worksheets saved one by one', async () => {
    const study = await read({ probes: text(GEOMX.BioProbeCountMatrix), segments: text(GEOMX.SegmentProperties) });
    const values = COUNTS.map((counts) => counts.map((count) => expect.closeTo(count, 8)));
    expect(study).toMatchObject({ ...STUDY, values, scale: 'linear' });
  });

  it('says what to do with a DCC file', async () => {
    const dcc =
      '<Header>\n</Header>\n<Scan_Attributes>\n</Scan_Attributes>\n<Code_Summary>\nRTS0020877,4\n</Code_Summary>\n';
    expect((await problemOf({ dcc })).remedy).toMatch(/export the data set/);
  });

  it('reads the export of an nCounter, with its code classes', async () => {
    const study = await read({ GEOMX_NCOUNTER });
    expect(study).toMatchObject({ ...STUDY, values: COUNTS });
    expect(study.probeClasses.slice(5, 7)).toEqual(['endogenous', 'housekeeping']);
  });
});

it('passes over a row of units under a known header', async () => {
  const segments = text(GEOMX.TargetCountMatrix.toSpliced(1, 0, ['', ...SEGMENTS.map(() => 'counts')]));
  expect(await read({ segments })).toMatchObject({ ids: GENES, values: COUNTS });
  const lane = plexSetLane().replace('Count\n', 'Count\n,,,(counts)\n');
  expect((await read({ 'a.RCC': lane })).values).toEqual((await read({ 'a.RCC': plexSetLane() })).values);
});

it("passes over GeoMx's list of targets when it has no counts", async () => {
  const targets = text([['TargetName', 'CodeClass', 'ProbePool'], ...GENES.map((id) => [id, 'Endogenous', 1])]);
  const study = await read({ targets, counts: text(GEOMX.TargetCountMatrix) });
  expect([study.values, study.pending]).toEqual([COUNTS, undefined]);
});

it("keeps a whole transcriptome's counts as counts, though its negative probes were averaged", async () => {
  const rows = Array.from({ length: 200 }, (_, row) => `G${row}\t${row + 1}\t${2 * row + 1}`);
  const m = ['TargetName\ts | 1 | a\ts | 2 | a', ...rows, 'NegProbe-WTX\t1.5\t2.5'].join('\n');
  const { scale, pending } = await read({ m });
  expect([scale, pending]).toEqual(['counts', undefined]);
});
