// The controls for what is allowed for.

import type { Comparison } from '../../engine/model/comparison.ts';
import { levelsOf } from '../../engine/model/levels.ts';
import type { SheetColumn } from '../../engine/read/study.ts';
import { Checkbox, Select } from '../kit/index.ts';
import { settings } from '../state/study.ts';
import type { Snapshot } from '../worker/messages.ts';
import { changeComparison, withName } from './edits.ts';

const adjustedNames = (comparison: Comparison | undefined): string[] =>
  settings.value.comparison.adjust ?? comparison?.adjust.map(({ name }) => name) ?? [];

function Adjustment({ column, comparison }: { column: SheetColumn; comparison: Comparison | undefined }) {
  const { categorical, numeric } = settings.value.comparison;
  const adjust = adjustedNames(comparison);
  const { name } = column;
  const kind = comparison?.adjust.find((term) => term.name === name)?.kind;
  const hasNumbers = column.values.some((value) => /^[-+]?[\d.,]+$/.test(value ?? ''));
  return (
    <span class="actions">
      <Checkbox
        label={name}
        value={adjust.includes(name)}
        onChange={(wanted) =>
          changeComparison({ adjust: withName(adjust, name, wanted), keepIncomplete: comparison?.keepIncomplete })
        }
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
  const { pair, subject = comparison?.subjectColumn, within, interaction, trend, course } = settings.value.comparison;
  const survival = comparison?.survival;
  const unit = pair ?? subject ?? null;
  const asked = [
    grouping?.column,
    within,
    interaction,
    trend,
    course,
    survival?.time,
    survival?.event,
    survival?.strata?.name,
  ];
  const usable = study.sheet.filter(({ name, values }) => !asked.includes(name) && levelsOf(values).length > 1);
  // A column that the sheet has lost stays on show for as long as it is chosen, so that it can be let go.
  const lost = [unit ?? [], adjustedNames(comparison)]
    .flat()
    .filter((name) => !usable.some((column) => column.name === name));
  const columns = [...usable, ...lost.map((name) => ({ name, values: [] }))];
  const adjustable = columns.filter(({ name }) => name !== unit);
  return (
    <>
      {columns.length > 0 && (
        <Select<string | null>
          label="Patient or pair"
          value={unit}
          options={[
            { value: null, label: 'Every sample stands alone' },
            ...columns.map(({ name }) => ({ value: name, label: name })),
          ]}
          onChange={(column) => changeComparison({ subject: column, subjectNoise: 'between', pair: undefined })}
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
    </>
  );
}
