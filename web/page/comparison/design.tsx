// The controls for what is compared and what is allowed for.

import type { Comparison } from '../../engine/model/comparison.ts';
import { levelsOf } from '../../engine/model/levels.ts';
import type { SheetColumn } from '../../engine/read/study.ts';
import { Button, Checkbox, Select } from '../kit/index.ts';
import { settings } from '../state/study.ts';
import type { Snapshot } from '../worker/messages.ts';
import { changeComparison, withName } from './edits.ts';

const columnOptions = (columns: SheetColumn[], none: string) => [
  { value: undefined, label: none },
  ...columns.map(({ name }) => ({ value: name, label: name })),
];

function Source({ study, grouping }: Snapshot) {
  const { assigned, group = grouping?.column } = settings.value.comparison;
  const proposed = grouping?.source === 'names' ? 'The sample names' : 'Best guess';
  const byHand = assigned ? [{ value: null, label: 'Assigned by hand' }] : [];
  if (!assigned && study.sheet.length === 0) return null;
  return (
    <Select<string | null | undefined>
      label="Groups from"
      value={assigned ? null : group}
      options={[...byHand, ...columnOptions(study.sheet, proposed)]}
      onChange={(column) =>
        changeComparison({
          group: column ?? undefined,
          assigned: undefined,
          moved: undefined,
          a: undefined,
          b: undefined,
        })
      }
    />
  );
}

function Levels({ comparison: { a, b, levels } }: { comparison: Comparison }) {
  const options = levels.map(({ name, count }) => ({ value: name, label: `${name} (${count})` }));
  const swap = () => changeComparison({ a: b.name, b: a.name });
  return (
    <div class="levels">
      <Select
        label="Compare"
        value={b.name}
        options={options}
        onChange={(name) => (name === a.name ? swap() : changeComparison({ a: a.name, b: name }))}
      />
      <Button kind="quiet" icon="swap" aria-label="Swap the groups" title="Swap the groups" onClick={swap} />
      <Select
        label="Against"
        value={a.name}
        options={options}
        onChange={(name) => (name === b.name ? swap() : changeComparison({ a: name, b: b.name }))}
      />
    </div>
  );
}

function Adjustment({ column, comparison }: { column: SheetColumn; comparison: Comparison | undefined }) {
  const { adjust, categorical, numeric } = settings.value.comparison;
  const { name } = column;
  const kind = comparison?.adjust.find((term) => term.name === name)?.kind;
  const hasNumbers = column.values.some((value) => /^[-+]?[\d.,]+$/.test(value ?? ''));
  return (
    <span class="actions">
      <Checkbox
        label={name}
        value={adjust.includes(name)}
        onChange={(wanted) => changeComparison({ adjust: withName(adjust, name, wanted) })}
      />
      {adjust.includes(name) && hasNumbers && (
        <Select
          label={`Read ${name}`}
          hideLabel
          value={kind ?? (categorical.includes(name) ? 'categorical' : 'numeric')}
          options={[
            { value: 'categorical', label: 'as categories' },
            { value: 'numeric', label: 'as a number' },
          ]}
          onChange={(chosen) =>
            changeComparison({
              categorical: withName(categorical, name, chosen === 'categorical'),
              numeric: withName(numeric, name, chosen === 'numeric'),
            })
          }
        />
      )}
    </span>
  );
}

export function DesignControls({ snapshot }: { snapshot: Snapshot }) {
  const { study, grouping, comparison } = snapshot;
  const { a, pair, adjust } = settings.value.comparison;
  const usable = study.sheet.filter(({ name, values }) => name !== grouping?.column && levelsOf(values).length > 1);
  // A column that the sheet has lost stays on show for as long as it is chosen, so that it can be let go.
  const lost = [...(pair === undefined ? [] : [pair]), ...adjust].filter(
    (name) => !usable.some((column) => column.name === name),
  );
  const columns = [...usable, ...lost.map((name) => ({ name, values: [] }))];
  const adjustable = columns.filter(({ name }) => name !== pair);
  return (
    <div class="toolbar design">
      <Source {...snapshot} />
      {comparison && <Levels comparison={comparison} />}
      {!comparison && a !== undefined && (
        <Button onClick={() => changeComparison({ a: undefined, b: undefined })}>Choose the groups afresh</Button>
      )}
      {columns.length > 0 && (
        <Select
          label="Paired by"
          value={pair}
          options={columnOptions(columns, 'Not paired')}
          onChange={(column) => changeComparison({ pair: column })}
        />
      )}
      {adjustable.length > 0 && (
        <fieldset>
          <legend>Adjust for</legend>
          {adjustable.map((column) => (
            <Adjustment key={column.name} column={column} comparison={comparison} />
          ))}
        </fieldset>
      )}
    </div>
  );
}
