import { tsvFormatRows } from 'd3-dsv';
import { inputFile } from '../../web/engine/files/input.ts';

/** A seeded source of values that are roughly Normal(0, 1). */
function noise(seed) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => 2 * (uniform() + uniform() + uniform() - 1.5);
}

/** The texts of a paired study in two batches, whose first twenty features are higher in the second group. */
export function smallStudy({
  features = 400,
  pairs = 6,
  levels = ['normal', 'tumour'],
  counts = false,
  ids = [],
} = {}) {
  const next = noise(20_080_626);
  const samples = Array.from({ length: 2 * pairs }, (_, j) => ({
    name: `S${j + 1}`,
    group: j % 2,
    patient: j >> 1,
    batch: j % 3 === 0 ? 1 : 2,
    age: 40 + ((j * 7) % 23) + 0.5,
  }));
  const names = Array.from({ length: features }, (_, i) => ids[i] ?? `gene${i + 1}`);
  const rows = names.map((id, i) => {
    const [level, spread] = [8 + 1.5 * next(), 0.25 * Math.exp(0.4 * next())];
    const patients = Array.from({ length: pairs }, () => 0.5 * next());
    const log2 = samples.map(
      (s) => level + patients[s.patient] + 0.2 * s.batch + (i < 20 ? 2 * s.group : 0) + spread * next(),
    );
    return [id, ...log2.map((value) => (counts ? Math.round(2 ** value) : value.toFixed(5)))];
  });
  return {
    'matrix.tsv': tsvFormatRows([['id', ...samples.map((s) => s.name)], ...rows]),
    'samples.tsv': tsvFormatRows([
      ['sample', 'group', 'patient', 'batch', 'age'],
      ...samples.map((s) => [s.name, levels[s.group], s.patient + 1, s.batch, s.age]),
    ]),
    'true.txt': names.slice(0, 20).join('\n'),
  };
}

export const asInputs = (texts) => Object.entries(texts).map(([name, text]) => inputFile(name, new Blob([text])));
