// What the figures draw, read back through their own axes. They are drawn as for the report, with no browser.
import { Document } from 'slimdom';
import { expect, test } from 'vitest';
import { drawChart } from '../../web/page/plot/chart.ts';
import { maChart, volcanoChart } from '../../web/page/plot/contrast.ts';
import { pValueChart } from '../../web/page/plot/p-values.ts';
import { drawInto, textWidth } from '../../web/page/plot/svg.ts';
import { LIGHT } from '../../web/page/plot/theme.ts';
import { pcaChart } from '../../web/page/views/quality/pca-chart.ts';
import { assessmentCharts, confusionTable } from '../../web/page/views/signature/charts.ts';
import { core } from '../support/models.ts';
import { doubles, outcomeOf } from '../support/survival.ts';
import { expectClose } from '../support/tables.ts';

drawInto(new Document().implementation.createHTMLDocument());

const draw = (chart) => drawChart(chart, { theme: LIGHT, width: 600, pixelRatio: 1, exporting: 'vectors' });
const labels = (chart) => chart.legend(LIGHT).map((entry) => entry.label ?? entry);

/** Where the dashed lines cross an axis. */
const dashedAt = (svg, axis) =>
  Array.from(svg.getElementsByTagName('line'), (line) => line)
    .filter((line) => line.parentNode.hasAttribute('stroke-dasharray'))
    .filter((line) => line.getAttribute(`${axis}1`) === line.getAttribute(`${axis}2`))
    .map((line) => svg.scale(axis).invert(Number(line.getAttribute(`${axis}1`))));

const fdr = doubles([0.001, 0.01, 0.04, 0.3, 0.9]);
const contrast = {
  signs: { plus: 'higher in tumour', minus: 'lower' },
  name: (row) => `g${row}`,
  log2fc: doubles([3, 2.5, -4, 1, -0.5]),
  effect: { name: 'log2 fold change', heading: 'log2 FC' },
  thresholds: { fdr: 0.05, fold: 4 },
  test: 'the moderated t',
  fdr,
  highlight: { rule: 'FDR ≤ 0.05', includes: (row) => fdr[row] <= 0.05 },
  labelled: [],
};

test('the volcano plot has lines at the fold change and at the weakest p that passes, and counts each side', () => {
  const chart = volcanoChart(contrast, doubles([1e-5, 1e-3, 1e-2, 0.2, 0.9]));
  expectClose(chart.points.y.slice(0, 3), [5, 3, 2], 1e-12);
  expectClose(dashedAt(draw(chart), 'x'), [-2, 2], 1e-9);
  expectClose(dashedAt(draw(chart), 'y'), [2], 1e-9);
  expect(labels(chart)).toEqual(['FDR ≤ 0.05:', '2 higher in tumour', '1 lower']);
});

test('a narrow volcano plot has numbers on both sides of 0', () => {
  const chart = volcanoChart({ ...contrast, log2fc: doubles([4.6, 2, -4.8, 1, 0]) }, fdr);
  const svg = drawChart(chart, { theme: LIGHT, width: 290, pixelRatio: 1, exporting: 'vectors' });
  const texts = Array.from(svg.getElementsByTagName('text'), (text) => text.textContent);
  expect(texts).toEqual(expect.arrayContaining(['−4', '4']));
});

test('the MA plot has the change upright, and the histogram a line at the mean count', () => {
  const chart = maChart(contrast, doubles([5, 6, 7, 8, 9]));
  expect([chart.points.x[0], chart.points.y[0]]).toEqual([5, 3]);
  expectClose(dashedAt(draw(chart), 'y'), [-2, 2], 1e-9);
  expectClose(dashedAt(draw(pValueChart([70, 10, 12, 8])), 'y'), [25], 1e-9);
});

test('the patients with the higher scores are the high-risk group, and each time has the number still followed', () => {
  const outcome = outcomeOf([1, 1, 1, 1, 0, 1, 0, 0], [2, 3, 4, 7, 6, 9, 10, 12]);
  const riskGroups = core.riskGroups(outcome, doubles([8, 7, 6, 5, 4, 3, 2, 1]), 'locked');
  const aim = { kind: 'time', time: 'months', event: 'died' };
  const [chart] = assessmentCharts({ aim, riskGroups, origin: 'locked', calibration: [] });
  expect(labels(chart)).toEqual([
    'Low risk: 1 event, median not reached',
    expect.stringMatching(/^High risk: 4 events, median 3.5/),
  ]);
  const rows = Array.from(draw(chart).getElementsByTagName('g'))
    .filter((group) => group.getAttribute('data-mark') === 'text')
    .map((group) => Array.from(group.childNodes, (text) => text.textContent).join(' '));
  // At months 0, 2, 4 and so on.
  expect(rows.slice(-4)).toEqual(['Low risk', '4 4 4 4 3 2 1', 'High risk', '4 4 2 1 0 0 0']);
});

test('the table of calls has a row for each true group', () => {
  const confusion = [
    [9, 1],
    [3, 2],
  ];
  expect(confusionTable({ aim: { kind: 'groups', a: 'no', b: 'yes' }, confusion }).columns).toEqual([
    { name: 'True group', values: ['no', 'yes'] },
    { name: 'Called no', values: [9, 3] },
    { name: 'Called yes', values: [1, 2] },
    { name: 'Right (%)', values: [90, 40] },
  ]);
});

test('the names of flagged samples that lie together cover neither each other nor a sample, and stay in the figure', () => {
  const samples = Array.from({ length: 12 }, (_, i) => `kidney_${i}_biopsy_of_2016`);
  const [x, y] = [(i) => (i < 6 ? 10 + i / 50 : 15 - i), (i) => (i < 6 ? 5 - i / 50 : 11 - i)];
  const svg = draw(
    pcaChart({
      samples,
      components: [x, y].map((score) => ({ scores: samples.map((_, i) => score(i)), varianceShare: 0.3 })),
      flags: [0, 1, 2, 3, 4, 5].map((column) => ({ column })),
      tracks: [],
      features: { all: 100, variable: 100 },
      distributions: [],
    }),
  );
  const boxes = Array.from(svg.getElementsByTagName('text'))
    .filter(({ textContent }) => textContent.startsWith('kidney'))
    .map((text) => {
      const [left, base] = ['x', 'y'].map((name) => Number(text.getAttribute(name)));
      return { left, right: left + textWidth(text.textContent, 11), top: base - 9, bottom: base + 1 };
    });
  const dots = samples.map((_, i) => {
    const [left, top] = [svg.scale('x').apply(x(i)) - 3, svg.scale('y').apply(y(i)) - 3];
    return { left, right: left + 6, top, bottom: top + 6 };
  });
  const meets = (a) => (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.map((box) => [...boxes, ...dots].filter(meets(box)).length)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(boxes.filter(({ left, right, top }) => left < 0 || right > 600 || top < 0)).toEqual([]);
});
