import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ProblemError } from '../../../web/engine/base/problem.ts';
import { recogniseAffy } from '../../../web/engine/formats/affymetrix.ts';
import { cdfIsFor } from '../../../web/engine/read/affy/chip-names.ts';
import { readArrays } from '../../../web/engine/read/affy/read.ts';
import { openCore } from '../../../web/node/core.ts';
import { CDF_WRITERS } from '../../support/affy/cdf.ts';
import { CEL_WRITERS } from '../../support/affy/cel.ts';
import { makeArray, makeChip } from '../../support/affy/chip.ts';
import { madeFiles, sourceOf } from '../../support/affy/sources.ts';

const core = await openCore();
const chip = makeChip({ columns: 40, rows: 40, sets: 60 });
const cells = makeArray(chip, 0);
const good = madeFiles(chip, { arrays: 2 });

async function read(changes, task = {}) {
  const { values, ...rest } = await readArrays(core, { ...good, preprocess: 'rma', ...changes }, task);
  values.delete();
  return rest;
}
const readWithCel = (bytes, preprocess = 'rma') =>
  read({ cels: [...good.cels, sourceOf('odd.CEL', bytes)], preprocess });
const readWithCdf = (bytes, name = 'Made-1.CDF') => read({ cdf: sourceOf(name, bytes) });

const FORMATS = [
  ...Object.entries(CEL_WRITERS).map(([format, write]) => ({
    kind: 'cel',
    format,
    bytes: write(chip, cells),
    readWith: readWithCel,
  })),
  ...Object.entries(CDF_WRITERS).map(([format, write]) => ({
    kind: 'cdf',
    format,
    bytes: write(chip),
    readWith: readWithCdf,
  })),
];

describe.each(FORMATS)('a $format $kind file', ({ kind, bytes, readWith }) => {
  test('is recognised by its first bytes', () => {
    expect(recogniseAffy(bytes.subarray(0, 64))).toBe(kind);
  });

  test('is refused by name when cut off', async () => {
    for (const length of [
      0,
      5,
      40,
      70,
      500,
      ...[0.3, 0.5, 0.9, 0.99].map((share) => Math.floor(share * bytes.length)),
    ]) {
      await expect(readWith(bytes.subarray(0, length))).rejects.toThrow(/^(odd.CEL|Made-1.CDF): The file is cut off/);
    }
  });

  test('gives a result or a problem however it is damaged', async () => {
    const place = fc.oneof(fc.nat(900), fc.nat(bytes.length - 1));
    const damage = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(damage, async (changes) => {
      const damaged = bytes.slice();
      for (const [index, byte] of changes) damaged[index] = byte;
      await readWith(damaged).catch((error) => expect(error).toBeInstanceOf(ProblemError));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test('tables are not taken for Affymetrix files', () => {
  for (const text of ['', 'C', '@id\ta', 'CEL\tgroup', ';a;b']) {
    expect(recogniseAffy(new TextEncoder().encode(text))).toBeUndefined();
  }
});

test('samples are named after their files', async () => {
  const cels = ['raw/GSM1.CEL.gz', 'b.1.cel'].map((name, i) => ({ ...good.cels[i], name }));
  expect((await read({ cels })).samples).toEqual(['GSM1', 'b.1']);
});

test('two arrays of one name are refused', async () => {
  const cels = ['raw.tar/GSM1.CEL.gz', 'GSM1.CEL'].map((name) => ({ ...good.cels[0], name }));
  await expect(read({ cels })).rejects.toThrow(/^GSM1.CEL: .*same name as raw.tar/);
});

describe.each(Object.entries(CEL_WRITERS))('%s CEL headers', (_, write) => {
  test('name the chip type when there is no CDF', async () => {
    const cels = [sourceOf('a.CEL', write(chip, cells))];
    await expect(read({ cels, cdf: undefined })).rejects.toThrow(/Made-1 \(40 × 40 cells\).*Made-1\.CDF.*GEO/);
  });

  test('show mixed chip types', async () => {
    await expect(readWithCel(write({ ...chip, name: 'Made-2' }, cells))).rejects.toThrow(
      /^odd.CEL: .*Made-2.*array1.CEL is Made-1/,
    );
  });

  test('take no memory by claiming cells that are not there', async () => {
    const before = core.memoryUse().reserved;
    for (const side of [4000, 60_000]) {
      const grid = { ...chip, columns: side, rows: side };
      const files = {
        cels: [sourceOf('odd.CEL', write(grid, cells))],
        cdf: sourceOf('Made-1.CDF', CDF_WRITERS.text(grid)),
      };
      await expect(read(files)).rejects.toThrow(/^odd.CEL: .*(cut off|no chip has)/);
    }
    expect(core.memoryUse().reserved - before).toBeLessThan(10e6);
  });

  test('do not excuse an invalid intensity', async () => {
    await expect(readWithCel(write(chip, cells.with(41, Number.NaN)))).rejects.toThrow(
      /^odd.CEL: The cell at x = 1, y = 1/,
    );
  });
});

describe('the wrong CDF', () => {
  const other = makeChip({ ...chip, name: 'Other', sets: 60, seed: 2 });

  test('is refused by its size', async () => {
    await expect(readWithCdf(CDF_WRITERS.binary(makeChip()))).rejects.toThrow(/^Made-1.CDF: .*86 × 86.*40 × 40/);
  });

  test('is refused by its name', async () => {
    await expect(readWithCdf(CDF_WRITERS.text(other), 'x.cdf')).rejects.toThrow(/^x.cdf: This CDF is for Other/);
  });

  test('is refused by the intensities where names do not tell', async () => {
    await expect(readWithCdf(CDF_WRITERS.binary(other), 'x.cdf')).rejects.toThrow(/^x.cdf: .*unrelated probes/);
    await expect(readWithCdf(CDF_WRITERS.text(other))).rejects.toThrow(/unrelated probes/);
    expect((await readWithCdf(CDF_WRITERS.binary(chip), 'x.cdf')).notices.at(-1).level).toBe('warning');
  });

  test.each([
    ['HG-U133_Plus_2', 'HGU133Plus2_Hs_ENTREZG', 'custom.cdf', 'yes'],
    ['HG-U133A', '', 'library/GPL96_HG-U133A.cdf.gz', 'yes'],
    ['HuGene-1_0-st-v1', '', 'hugene10st_Hs_ENSG.cdf', 'yes'],
    ['HG-U133A', '', 'HG-U133B.CDF', 'no'],
    ['HG_U95A', '', 'HG_U95Av2.CDF', 'no'],
    ['HG_U95Av2', 'HG_U95A', 'chip.cdf', 'no'],
    ['HG-U133A', '', 'chip.cdf', 'unknown'],
    ['', 'HG-U133A', 'chip.cdf', 'unknown'],
  ])('arrays of "%s" with a CDF called "%s" in %s: %s', (chipType, recorded, path, verdict) => {
    expect(cdfIsFor(chipType, recorded, path)).toBe(verdict);
  });
});

test.each(['rma', 'mas5'])('%s refuses a blank array by name', async (preprocess) => {
  const blank = CEL_WRITERS.binary(chip, new Float32Array(cells.length).fill(50));
  await expect(readWithCel(blank, preprocess)).rejects.toThrow(/^odd.CEL: .*blank/);
});

test('DFW refuses a single array', async () => {
  await expect(read({ cels: good.cels.slice(1), preprocess: 'dfw' })).rejects.toThrow(/two arrays/);
});

test('results, refusals and cancels all free their memory', async () => {
  const cancelled = () => {
    const controller = new AbortController();
    let reads = 0;
    const chunks = () => {
      if (++reads === 2) controller.abort();
      return good.cels[1].chunks();
    };
    return read({ cels: [good.cels[0], { name: 'last.CEL', chunks }] }, { signal: controller.signal });
  };
  const before = core.memoryUse().inUse;
  await read({ preprocess: 'mas5' });
  await expect(readWithCel(FORMATS[1].bytes.subarray(0, 2000))).rejects.toThrow(/cut off/);
  await expect(cancelled()).rejects.toThrow(/aborted/);
  expect(core.memoryUse().inUse - before).toBeLessThan(200);
});
