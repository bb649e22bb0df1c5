import { useState } from 'preact/hooks';
import { counted, formatCount } from '../../../engine/base/text.ts';
import { columnReference } from '../../../engine/files/text/columns.ts';
import type { SheetPlan } from '../../../engine/plan/plan.ts';
import type { SheetColumn } from '../../../engine/read/study.ts';
import { Button, Card, Select } from '../../kit/index.ts';
import { settings } from '../../state/study.ts';
import { columnOptions, correct, setter } from './corrections.ts';

const ROWS_A_STEP = 50;
const MOST_COLUMNS = 20;

interface Props {
  samples: string[];
  columns: SheetColumn[];
  /** Undefined when all that is known of the samples came with the matrix. */
  report: SheetPlan | undefined;
}

/** A sample's row in the sheet, which the user picks if the names did not settle it. */
function Match({ sample, name, spare }: { sample: string; name: string | undefined; spare: string[] }) {
  const matches = settings.value.reading.matches ?? [];
  const others = matches.filter((match) => match.sample !== sample);
  if (name !== undefined && others.length === matches.length) return <>{name}</>;
  if (name === undefined && spare.length === 0) return <span class="unmatched">No row</span>;
  const options = [undefined, ...(name === undefined ? [] : [name]), ...spare].map((value) => ({
    value,
    label: value ?? 'No row',
  }));
  const onChange = (row: string | undefined): void =>
    correct({ matches: row === undefined ? others : [...others, { sample, row }] });
  return <Select hideLabel label={`Row of ${sample}`} value={name} options={options} onChange={onChange} />;
}

function captionOf({ samples, report }: Props): string {
  if (!report) return 'What the matrix file says about its samples.';
  if (report.byPosition) return `${report.file} has no sample names, and follows the order of the matrix.`;
  const matched = report.matched.filter((name) => name !== undefined).length;
  return `${formatCount(matched)} of ${counted(samples.length, 'sample')} matched by name to ${report.file}.`;
}

export function SamplesCard(props: Props) {
  const { samples, report } = props;
  const [most, setMost] = useState(ROWS_A_STEP);
  const columns = props.columns.slice(0, MOST_COLUMNS);
  const named = report?.byPosition ? undefined : report;
  const isMatched = (i: number): number => Number(!named || named.matched[i] !== undefined);
  const order = [...samples.keys()].sort((a, b) => isMatched(a) - isMatched(b));
  return (
    <Card title="Sample sheet" caption={captionOf(props)}>
      {named && (
        <div class="toolbar">
          <Select
            label="Sample names are in"
            value={columnReference(named.headings, named.idColumn)}
            options={columnOptions(named.headings)}
            onChange={setter('sheetIdColumn')}
          />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the table scrolls by keyboard */}
      <div class="table-scroll file-samples" tabIndex={0}>
        <table class="table" aria-label="Sample sheet">
          <thead>
            <tr>
              <th>Sample</th>
              {named && <th>Name in the sheet</th>}
              {columns.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {order.slice(0, most).map((i) => (
              <tr key={i}>
                <th scope="row">{samples[i]}</th>
                {named && (
                  <td>
                    <Match sample={samples[i] ?? ''} name={named.matched[i]} spare={named.spare} />
                  </td>
                )}
                {columns.map(({ name, values }) => (
                  <td key={name}>{values[i]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {most < samples.length && (
        <div class="actions">
          <Button kind="quiet" onClick={() => setMost(most * 4)}>
            Show more of the {counted(samples.length, 'sample')}
          </Button>
        </div>
      )}
    </Card>
  );
}
