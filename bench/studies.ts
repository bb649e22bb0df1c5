// The generated studies that foldrank and R both read.
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';

export const SIZES = {
  tiny: [500, 12],
  small: [22_283, 40],
  cohort: [20_000, 200],
  medium: [54_675, 200],
  long: [250_000, 40],
  wide: [54_675, 1000],
  large: [54_675, 2000],
} as const;
export type Size = keyof typeof SIZES;

/** All are log2 values in two equal groups, but for what the name says. `missing` lacks one cell in fifty. */
export type Kind = 'plain' | 'missing' | 'paired' | 'linear' | 'counts' | 'timed';

export const matrixMegabytes = (size: Size): number => (8 * SIZES[size][0] * SIZES[size][1]) / 1e6;

export interface StudyFiles {
  folder: string;
  matrix: string;
  samples: string;
  truth: string;
}

export const filesIn = (folder: string): StudyFiles => ({
  folder,
  matrix: join(folder, 'matrix.tsv'),
  samples: join(folder, 'samples.tsv'),
  truth: join(folder, 'true.txt'),
});

const TRUE_EVERY = 20;
const [TAB, LINE_FEED, POINT, ZERO] = [9, 10, 46, 48];
/** Counts with an array's ids would meet a question about their scale. */
const idOf = (feature: number, kind: Kind): string => `${200_000 + feature}_${kind === 'counts' ? 'tx' : 'at'}`;

/** Writes a positive number and gives the position after it. A gigabyte through toFixed would take a minute. */
function writeNumber(line: Buffer, start: number, value: number, decimals: number): number {
  let digits = Math.round(value * 10 ** decimals);
  let length = decimals + 1;
  for (let limit = 10 ** length; digits >= limit; limit *= 10) length++;
  const end = start + length + Math.sign(decimals);
  for (let at = end - 1; at >= start; at--) {
    if (decimals > 0 && at === end - 1 - decimals) line[at--] = POINT;
    const rest = Math.floor(digits / 10);
    line[at] = ZERO + digits - 10 * rest;
    digits = rest;
  }
  return end;
}

function writeMatrix(path: string, features: number, names: string[], kind: Kind): void {
  const uniform = randomLcg(0.5);
  const normal = randomNormal.source(uniform)();
  const deviates = Float64Array.from({ length: 2 ** 16 }, normal);
  const deviate = (): number => deviates[Math.floor(uniform() * deviates.length)] ?? 0;
  const half = names.length / 2;
  const decimals = kind === 'counts' ? 0 : kind === 'linear' ? 3 : 6;
  const line = Buffer.alloc(20 * (names.length + 1));
  const file = openSync(path, 'w');
  writeSync(file, `id\t${names.join('\t')}\n`);
  for (let feature = 0; feature < features; feature++) {
    const level = kind === 'counts' ? 14 * uniform() - 3 : 4 + 9 * uniform() ** 1.5;
    const spread = (0.2 + 1.2 / Math.max(level, 2)) * Math.exp(0.25 * deviate());
    const effect = feature % TRUE_EVERY === 0 ? 0.5 * deviate() : 0;
    const patients = kind === 'paired' ? Float64Array.from({ length: half }, deviate) : undefined;
    let at = line.write(idOf(feature, kind));
    for (let sample = 0; sample < names.length; sample++) {
      const noise = spread * (deviate() + (patients?.[sample % half] ?? 0));
      const log2 = level + noise + (sample < half ? 0 : effect);
      line[at++] = TAB;
      if (kind === 'missing' && uniform() < 0.02) at += line.write('NA', at);
      else at = writeNumber(line, at, decimals === 6 ? Math.abs(log2) : 2 ** log2, decimals);
    }
    line[at++] = LINE_FEED;
    writeSync(file, line, 0, at);
  }
  closeSync(file);
}

/** Writes the study under `parent`, unless it is there already. The same arguments give the same bytes. */
export function generateStudy(parent: string, size: Size, kind: Kind): StudyFiles {
  const files = filesIn(join(parent, `${size}-${kind}`));
  if (existsSync(files.truth)) return files;
  const [features, samples] = SIZES[size];
  const half = samples / 2;
  const names = range(samples).map((sample) => `GSM${10_000 + sample}`);
  const uniform = randomLcg(0.25);
  const followUp = (sample: number) => [
    Math.ceil(-(sample < half ? 60 : 25) * Math.log(uniform())),
    Number(uniform() < 0.6),
  ];
  const more = (sample: number) =>
    kind === 'paired' ? [`P${sample % half}`] : kind === 'timed' ? followUp(sample) : [];
  const sheet = [
    ['sample', 'group', ...(kind === 'paired' ? ['patient'] : kind === 'timed' ? ['time', 'event'] : [])],
    ...names.map((name, sample) => [name, sample < half ? 'normal' : 'tumour', ...more(sample)]),
  ];
  mkdirSync(files.folder, { recursive: true });
  writeMatrix(files.matrix, features, names, kind);
  writeFileSync(files.samples, sheet.map((row) => `${row.join('\t')}\n`).join(''));
  writeFileSync(
    files.truth,
    `${range(0, features, TRUE_EVERY)
      .map((feature) => idOf(feature, kind))
      .join('\n')}\n`,
  );
  return files;
}

/** The folder goes when the work ends, or the process does. */
export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'foldrank-bench-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.on('exit', remove);
  return work(folder).finally(() => {
    process.off('exit', remove);
    remove();
  });
}
