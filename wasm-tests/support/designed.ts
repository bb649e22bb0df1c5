// Seeded studies whose values follow their sample sheet.

import { tsvFormatRows } from 'd3-dsv';
import { randomGamma, randomLcg, randomNormal, randomPoisson } from 'd3-random';

/**
 * `sheet` has an array for each column. `effects` gives, for some columns, the size of each feature's own effect of every
 * level, or of its slope if the column holds numbers, in units of its noise. `spread` makes that size differ from feature to feature. The first `changed` features also gain
 * `signal(sample)` of those units, half of them up and half down.
 */
export function designedStudy(
  sheet,
  {
    effects = {},
    spread = 0,
    signal = () => 0,
    noise = () => 1,
    features = 300,
    changed = 30,
    missing = 0,
    counts = false,
    seed = 1,
  } = {},
) {
  const source = randomLcg(seed / 1000);
  const [normal, gamma, poisson] = [
    randomNormal.source(source)(),
    randomGamma.source(source)(4, 0.25),
    randomPoisson.source(source),
  ];
  const samples = Object.values(sheet)[0].map((_, j) => ({
    name: `s${j + 1}`,
    ...Object.fromEntries(Object.entries(sheet).map(([name, values]) => [name, values[j]])),
  }));
  const rows = Array.from({ length: features }, (_, i) => {
    const [level, sd] = [6 + 4 * source(), 0.25 / Math.sqrt(gamma())];
    const shifts = Object.entries(effects).map(([name, usual]) => {
      const size = spread ? usual * Math.exp(spread * normal()) : usual;
      const [slope, levels] = [size * normal(), new Map(sheet[name].map((value) => [value, size * normal()]))];
      return (sample) =>
        typeof sample[name] === 'number' ? slope * (sample[name] - sheet[name][0]) : levels.get(sample[name]);
    });
    const values = samples.map((sample) => {
      const change = i < changed ? (i % 2 ? -1 : 1) * signal(sample) : 0;
      const value =
        level + sd * (change + shifts.reduce((total, shift) => total + shift(sample), 0) + noise(sample) * normal());
      return source() < missing ? 'NA' : counts ? poisson(2 ** value)() : value.toFixed(6);
    });
    return [`g${i + 1}`, ...values];
  });
  return {
    'matrix.tsv': tsvFormatRows([['id', ...samples.map(({ name }) => name)], ...rows]),
    'samples.tsv': tsvFormatRows([
      ['sample', ...Object.keys(sheet)],
      ...samples.map((sample) => Object.values(sample)),
    ]),
  };
}

/** Every combination of the columns' levels, the last column changing fastest. */
export function factorial(columns) {
  const rows = Object.values(columns).reduce(
    (all, levels) => all.flatMap((row) => levels.map((level) => [...row, level])),
    [[]],
  );
  return Object.fromEntries(Object.keys(columns).map((name, k) => [name, rows.map((row) => row[k])]));
}
