import { tsvFormatRows, tsvParseRows } from 'd3-dsv';
import { afterAll, describe, expect, it } from 'vitest';
import { glossaryOf } from '../../../web/engine/explain/expression.ts';
import { explain, featureFacts } from '../../../web/engine/explain/index.ts';
import { openSession } from '../../../web/node/index.ts';
import { asInputs, smallStudy } from '../../support/small-study.ts';

const session = await openSession();
afterAll(() => session.delete());

const OPERATIONS = {
  root: Math.sqrt,
  square: (x) => x * x,
  magnitude: Math.abs,
  sign: Math.sign,
  log2: Math.log2,
  plus: (x, y) => x + y,
  minus: (x, y) => x - y,
  times: (x, y) => x * y,
  over: (x, y) => x / y,
  power: (x, y) => x ** y,
  min: Math.min,
  max: Math.max,
};

/** A quantity that an earlier step gave takes that step's value, not the core's, so errors carry to the score. */
function evaluate(expression, known) {
  if (typeof expression === 'number') return expression;
  if ('value' in expression) return known.get(expression) ?? expression.value;
  const operands = expression.apply ? [expression.to] : [expression.left, expression.right];
  return OPERATIONS[expression.apply ?? expression.join](...operands.map((operand) => evaluate(operand, known)));
}

const agrees = (found, expected) => found === expected || Math.abs(found - expected) <= 1e-9 * (1 + Math.abs(expected));

function edited(study, name, cell) {
  const rows = tsvParseRows(study[name]).map((row, i) => row.map((text, j) => (i && j ? cell(text, i, j) : text)));
  return { ...study, [name]: tsvFormatRows(rows) };
}

const plain = smallStudy();
/** A constant feature, one with a value in each group, one with a lone value in A, an empty one, and scattered gaps. */
const awkward = edited(plain, 'matrix.tsv', (text, i, j) => {
  if (i === 30) return '7';
  return (i === 31 && j > 2) || (i === 32 && j > 1 && j % 2) || i === 33 || (i > 40 && (i * 7 + j * j) % 19 === 0)
    ? 'NA'
    : text;
});
const threeGroups = edited(plain, 'samples.tsv', (text, i, j) => (j === 1 && i > 9 ? 'other' : text));
const evenNoise = edited(plain, 'matrix.tsv', (_, i, j) =>
  (6 + i / 100 + 0.3 * Math.sin((Math.PI * (i + j)) / 3)).toFixed(9),
);

const STUDIES = [
  ['two groups', plain, {}],
  ['pairs', plain, { comparison: { pair: 'patient' } }],
  ['a batch and a covariate', plain, { comparison: { adjust: ['batch', 'age'], categorical: ['batch'] } }],
  ['subjects', threeGroups, { comparison: { a: 'normal', b: 'tumour', subject: 'patient' } }],
  ['a trend', plain, { comparison: { trend: 'age' } }],
  ['three groups', threeGroups, { comparison: { a: 'normal', b: 'tumour' } }],
  ['missing and constant values', awkward, {}],
  ['the same, in pairs', awkward, { comparison: { pair: 'patient' } }],
  ['variances that are all alike', evenNoise, {}],
  ['counts', smallStudy({ counts: true }), { reading: { scale: 'counts' } }],
  ['paired counts', smallStudy({ counts: true }), { reading: { scale: 'counts' }, comparison: { pair: 'patient' } }],
  ['other options', plain, { options: { robust: true, treatThreshold: 1, dfc: { varianceFilter: true } } }],
];

describe('a filled-in formula', () => {
  it.each(STUDIES)('gives every feature’s score under every method, with %s', async (_, study, settings) => {
    const analysis = await session.analyse(asInputs(study), {
      ...settings,
      comparison: { subject: null, adjust: [], ...settings?.comparison },
    });
    const features = analysis.description.ids.map((_, row) => featureFacts(analysis, row));
    expect(analysis.applicable.length).toBeGreaterThanOrEqual(13);
    const faults = new Map();
    for (const method of analysis.applicable) {
      const scores = await analysis.scores(method);
      for (const feature of features) {
        const { steps, note } = explain(method, scores, feature);
        const score = scores.score[feature.row];
        const known = new Map();
        for (const { result, formula } of steps) known.set(result, evaluate(formula, known));
        const wrong = [...known].filter(([{ value }, found]) => !agrees(found, value));
        const isRight = Number.isNaN(score) ? note && steps.length === 0 : agrees([...known.values()].at(-1), score);
        if (!isRight || wrong.length > 0) faults.set(method, { row: feature.row, score, wrong });
      }
    }
    expect([...faults]).toEqual([]);
  });

  it('is made of named terms, for each of the sixteen methods', async () => {
    const analysis = await session.analyse(asInputs(plain), { comparison: { subject: null, adjust: [] } });
    const withTerms = [];
    for (const method of analysis.applicable) {
      const { steps } = explain(method, await analysis.scores(method), featureFacts(analysis, 0));
      if (glossaryOf(steps).length > 2) withTerms.push(method);
    }
    expect(withTerms).toHaveLength(16);
  });

  it('says what a fitted difference allows for', async () => {
    const analysis = await session.analyse(asInputs(plain), { comparison: { pair: 'patient', adjust: [] } });
    const [{ formula }] = explain('ad', await analysis.scores('ad'), featureFacts(analysis, 0)).steps;
    expect(formula.meaning).toBe('log2 fold change, tumour less normal, fitted by least squares allowing for patient');
  });
});
