// Made-up cohorts as files, with follow-up and two groups that the first two features predict.
import { range, sum } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';

const tsv = (rows) => `${rows.map((row) => row.join('\t')).join('\n')}\n`;

/** `cell` may change each log2 value, and `copies` repeats each patient's sample with a little noise. */
export function madeCohort({ patients = 80, features = 60, signal = 1, seed = 1, copies = 1, cell = (x) => x } = {}) {
  const uniform = randomLcg(seed / 1000);
  const normal = randomNormal.source(uniform)();
  const own = range(patients).map(() => range(features).map(normal));
  const people = own.map((values, i) => {
    const risk = 1.3 * signal * sum(values.slice(0, 2));
    const [death, leaving] = [(-30 * Math.log(uniform())) / Math.exp(risk), 10 + 80 * uniform()];
    return {
      patient: `P${i}`,
      OS_MONTHS: Math.min(death, leaving).toFixed(1),
      OS_STATUS: death < leaving ? '1:DECEASED' : '0:LIVING',
      response: risk + normal() > 0 ? 'yes' : 'no',
      age: Math.round(60 + 10 * normal()),
    };
  });
  const samples = range(patients * copies).map((j) => ({ sample: `S${j}`, ...people[j % patients] }));
  const value = (g, j) => 6 + (g % 7) + own[j % patients][g] + (copies > 1 ? 0.1 * normal() : 0);
  const rows = range(features).map((g) => [`g${g}`, ...samples.map((_, j) => cell(value(g, j), g, j).toFixed(3))]);
  return { samples, rows };
}

/** By file name. `columns` are those of the sheet. */
export const cohortFiles = ({ samples, rows }, columns = ['OS_MONTHS', 'OS_STATUS', 'age']) => ({
  'matrix.tsv': tsv([['id', ...samples.map(({ sample }) => sample)], ...rows]),
  'samples.tsv': tsv([
    ['sample', ...columns],
    ...samples.map((one) => ['sample', ...columns].map((name) => one[name])),
  ]),
});
