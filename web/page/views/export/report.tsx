// The report: one HTML file with no script, whose figures are images within it.
import { renderToString } from 'preact-render-to-string';
import { checkpoint, type Task } from '../../../engine/base/task.ts';
import { VERSION } from '../../../engine/base/version.ts';
import type { ReportContents } from '../../../engine/export/report-contents.ts';
import { type Cell, rowsOf, type Table } from '../../../engine/export/table.ts';
import { formatValue, marked } from '../../kit/index.ts';
import type { Chart } from '../../plot/chart.ts';
import { chartSvg } from '../../plot/export.ts';
import { rocChart } from '../../plot/roc.ts';
import { studyMark } from '../../state/study.ts';
import { heatMapChart } from '../heatmap/heat-map-chart.ts';
import { boxChart } from '../quality/box-chart.ts';
import { pValueChart } from '../quality/p-value-chart.ts';
import { pcaChart } from '../quality/pca-chart.ts';
import { contrastCharts } from '../ranking/charts.ts';
import type { Results } from '../ranking/results.ts';
import style from './report.css?inline';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const LABELLED_FEATURES = 10;
/** Figures that stand two abreast are drawn at about the size that they are shown, so that their text stays legible. */
const HALF_WIDTH = 480;

type Picture = Pick<Chart, 'title' | 'caption'> & { url: string };
type Section = 'contrast' | 'heatMap' | 'quality' | 'roc';

function chartsOf(contents: ReportContents, results: Results): Record<Section, Chart[]> {
  const { top, heatMap, quality, pValues, curves } = contents;
  return {
    contrast: contrastCharts(results, Uint32Array.from(rowsOf(top).slice(0, LABELLED_FEATURES))),
    heatMap: heatMap ? [heatMapChart(heatMap)] : [],
    quality: [
      ...(quality ? [pcaChart(quality), boxChart(quality, 'relative')] : []),
      ...(pValues ? [pValueChart(pValues)] : []),
    ],
    roc: curves.length > 0 ? [rocChart({ curves }), rocChart({ curves, logAxis: true })] : [],
  };
}

function Figures({ pictures = [] }: { pictures: Picture[] | undefined }) {
  return (
    <div class="figures">
      {pictures.map(({ title, caption, url }, i) => (
        <figure key={i}>
          <img src={url} alt={title} />
          <figcaption>{caption}</figcaption>
        </figure>
      ))}
    </div>
  );
}

function Rows({ table }: { table: Table }) {
  const kind = (values: ArrayLike<Cell>) => (typeof values[0] === 'number' ? 'number' : undefined);
  const text = (cell: Cell) => (typeof cell === 'number' ? formatValue(cell) : cell);
  return (
    <table>
      <thead>
        <tr>
          {table.columns.map(({ name, values }, j) => (
            <th key={j} class={kind(values)}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rowsOf(table).map((row) => (
          <tr key={row}>
            {table.columns.map(({ values }, j) => (
              <td key={j} class={kind(values)}>
                {text(values[row])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Body({ contents, pictures }: { contents: ReportContents; pictures: Map<string, Picture[]> }) {
  const { title, sentence, text, findings, cautions, top, samples, evaluation, inputs } = contents;
  return (
    <main>
      <h1>{title}</h1>
      <p>This compares {sentence}.</p>
      <p class="muted">Made with foldrank {VERSION}. For research and teaching; not validated for diagnosis.</p>

      <h2>Methods</h2>
      <p>{text.paragraph}</p>
      <ol>
        {text.references.map((reference) => (
          <li key={reference}>{reference}</li>
        ))}
      </ol>
      {cautions.length > 0 && <h2>Points to check</h2>}
      {cautions.map((caution, i) => (
        <p key={i}>{caution}</p>
      ))}

      <h2>Results</h2>
      <p>{findings}</p>
      <Figures pictures={pictures.get('contrast')} />
      <Rows table={top} />
      <Figures pictures={pictures.get('heatMap')} />

      {evaluation && (
        <>
          <h2>Against the truth list</h2>
          <Figures pictures={pictures.get('roc')} />
          <Rows table={evaluation} />
        </>
      )}

      <h2>Samples and quality control</h2>
      <Figures pictures={pictures.get('quality')} />
      <Rows table={samples} />

      <h2>Input files</h2>
      <Rows table={inputs} />
    </main>
  );
}

export async function reportHtml(contents: ReportContents, results: Results, task: Task): Promise<string> {
  const mark = studyMark.value;
  const pictures = new Map<string, Picture[]>();
  for (const [section, charts] of Object.entries(chartsOf(contents, results))) {
    const drawn: Picture[] = [];
    for (const chart of charts) {
      await checkpoint(task, 'Drawing the figures', 0);
      const svg = chartSvg({ ...chart, title: marked(chart.title, mark) }, charts.length > 1 ? HALF_WIDTH : undefined);
      drawn.push({ ...chart, url: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    }
    pictures.set(section, drawn);
  }
  return `<!doctype html>${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{contents.title}</title>
        <style>{style}</style>
      </head>
      <body>
        <Body contents={contents} pictures={pictures} />
      </body>
    </html>,
  )}`;
}
