import { gzipSync, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { expect, test } from 'vitest';
import { comparePreprocessings } from '../../../web/engine/affy/agreement.ts';
import { Session } from '../../../web/engine/analysis/session.ts';
import { inputFile } from '../../../web/engine/files/input.ts';
import { openCore } from '../../../web/node/core.ts';
import { CDF_WRITERS } from '../../support/affy/cdf.ts';
import { CEL_WRITERS } from '../../support/affy/cel.ts';
import { isRaised, makeArray, makeChip } from '../../support/affy/chip.ts';

const core = await openCore();
const chip = makeChip();
const file = (name, content) => inputFile(name, new Blob([content]));
const cels = [1, 2, 3, 4, 5, 6].map((n) => [`GSM${n}.CEL`, CEL_WRITERS.binary(chip, makeArray(chip, n - 1))]);
const loose = cels.map(([name, bytes]) => file(name, bytes));
const cdfBytes = CDF_WRITERS.text(chip);
const cdf = file('Made-1.CDF', cdfBytes);
const sheet = file(
  'sheet.csv',
  `file,group\n${cels.map(([name], i) => `${name},${i % 2 ? 'treated' : 'control'}\n`).join('')}`,
);
const files = [...loose, cdf, sheet];

const analyse = (given, preprocess = 'rma') => new Session(core).analyse(given, { reading: { preprocess } });

async function top(analysis, method, length) {
  const { rank } = await analysis.scores(method);
  const rows = [...rank.keys()].sort((a, b) => rank[a] - rank[b]);
  return new Set(rows.slice(0, length).map((row) => analysis.description.ids[row]));
}

test.each(['rma', 'mas5', 'dfw'])('%s flows on to a ranking that finds the raised probe sets', async (preprocess) => {
  const raised = chip.sets.filter((_, set) => isRaised(set)).map(({ name }) => name);
  const found = await top(await analyse(files, preprocess), 'wad', raised.length);
  expect(found.intersection(new Set(raised)).size).toBeGreaterThanOrEqual(7);
});

test('packed files give the same result as loose ones', async () => {
  const members = cels.map(([name, bytes]) => ({ name: `${name}.gz`, body: gzipSync(bytes) }));
  const tar = await packTar(members.map(({ name, body }) => ({ header: { name, size: body.length }, body })));
  const expected = (await analyse(files)).description;
  for (const packed of [
    [file('GSE1_RAW.tar', tar), file('GPL1.cdf.gz', gzipSync(cdfBytes))],
    [file('arrays.zip', zipSync(Object.fromEntries(cels))), file('library.zip', zipSync({ 'Made-1.CDF': cdfBytes }))],
  ]) {
    expect((await analyse([...packed, sheet])).description).toEqual(expected);
  }
});

test('the study waits for its CDF', async () => {
  const { blocked } = await new Session(core).open([...loose, sheet]);
  expect(blocked.cause).toMatch(/CDF.*Made-1/);
});

test('agreement counts what three separate analyses share', async () => {
  const analyses = { rma: await analyse(files), mas5: await analyse(files, 'mas5'), dfw: await analyse(files, 'dfw') };
  const { listLengths, combinations } = await comparePreprocessings(analyses.mas5, files);
  expect(listLengths).toEqual([20, 50, 100, 200]);
  expect(combinations.map(({ preprocessings }) => preprocessings.length)).toEqual([3, 2, 2, 2]);
  for (const { preprocessings, methods } of combinations) {
    for (const method of ['wad', 'modt']) {
      const lists = await Promise.all(preprocessings.map((preprocess) => top(analyses[preprocess], method, 50)));
      expect(methods.find(({ id }) => id === method).common[1]).toBe(lists.reduce((a, b) => a.intersection(b)).size);
    }
  }
});

test('without mismatch probes, agreement is between RMA and DFW', async () => {
  const given = [...loose, file('Made-1.CDF', CDF_WRITERS.binary({ ...chip, hasMismatches: false })), sheet];
  const { combinations } = await comparePreprocessings(await analyse(given), given);
  expect(combinations.map(({ preprocessings }) => preprocessings)).toEqual([['rma', 'dfw']]);
});

test.each(['rma', 'mas5', 'dfw'])('under %s, excluding an array equals leaving its file out', async (preprocess) => {
  const preparation = { excluded: [{ sample: 'GSM3', reason: 'scratched' }] };
  const excluding = await new Session(core).analyse(files, { reading: { preprocess }, preparation });
  const without = await analyse(files.toSpliced(2, 1), preprocess);
  expect(excluding.description.log2fc).toEqual(without.description.log2fc);
});
