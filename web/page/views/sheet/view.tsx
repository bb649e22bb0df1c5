import './sheet.css';
import { useState } from 'preact/hooks';
import { findNamed } from '../../../engine/base/named.ts';
import { counted } from '../../../engine/base/text.ts';
import { chooseGrouping } from '../../../engine/model/grouping.ts';
import { levelsOf } from '../../../engine/model/levels.ts';
import type { SheetColumn } from '../../../engine/read/study.ts';
import { Button, Card, NoticeBox, Remedies, Select, TableDownload, TextField } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { settings, snapshot } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import type { Snapshot } from '../../worker/messages.ts';
import { Cells } from './cells.tsx';
import { cellsOf, renameLevel, setCells } from './changes.ts';

const MOST_LEVELS = 60;

const levelled = choice<string | undefined>(undefined);

interface Props {
  samples: string[];
  sheet: SheetColumn[];
  shown: Snapshot;
}

function Levels({ samples, sheet, shown }: Props) {
  const columns = sheet.filter(({ values }) => levelsOf(values).length <= MOST_LEVELS);
  const column = columns.find(({ name }) => name === (levelled.value ?? shown.grouping?.column)) ?? columns[0];
  if (!column) return null;
  return (
    <Card
      title="Rename or merge"
      caption="Type a new name over a value. To merge two values, give one the name of the other."
    >
      <div class="toolbar">
        <Select
          label="Values of"
          value={column.name}
          options={columns.map(({ name }) => ({ value: name, label: name }))}
          onChange={(name) => {
            levelled.value = name;
          }}
        />
      </div>
      <div class="toolbar">
        {levelsOf(column.values).map(({ name, count }) => (
          <TextField
            key={name}
            label={`${name} (${counted(count, 'sample')})`}
            value={name}
            onChange={(to) => to && renameLevel(samples, column, name, to)}
          />
        ))}
      </div>
    </Card>
  );
}

function NewColumn({ samples, sheet }: Props) {
  const [name, setName] = useState('');
  function add(event: Event): void {
    event.preventDefault();
    void setCells([{ sample: samples[0] ?? '', column: name.trim(), value: '' }]);
    setName('');
  }
  return (
    <form class="toolbar" onSubmit={add}>
      <label class="field">
        <span>Name of a new column</span>
        <input type="text" value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
      </label>
      <Button type="submit" icon="plus" disabled={!name.trim() || Boolean(findNamed(sheet, name))}>
        Add the column
      </Button>
    </form>
  );
}

/** Editing a column of groups does nothing while they come from elsewhere. */
function GroupsElsewhere({
  samples,
  sheet,
  shown: {
    grouping,
    settings: { comparison },
  },
}: Props) {
  const isMoved = Boolean(comparison.moved?.length);
  if (!grouping?.labels.some(Boolean) || (grouping.column && !isMoved)) return null;
  const name = grouping.column ?? findNamed(sheet, 'group')?.name ?? 'group';
  const { labels } = chooseGrouping(samples, sheet, comparison);
  const cells = [...settings.value.sheet.cells, ...cellsOf(samples, { name, values: labels })];
  const set = {
    'sheet.cells': cells,
    'comparison.group': name,
    'comparison.assigned': undefined,
    'comparison.moved': undefined,
  };
  return (
    <NoticeBox actions={<Remedies remedies={[{ label: 'Write the groups into the sheet', set }]} />}>
      {isMoved
        ? 'Some samples were moved to another group, whatever this sheet says.'
        : 'The groups do not come from this sheet.'}
    </NoticeBox>
  );
}

function Sheet() {
  const shown = snapshot.value;
  if (!shown?.study.dataset) return null;
  const props = { samples: shown.study.dataset.samples, sheet: shown.study.sheet, shown };
  const table = () => ({ columns: [{ name: 'sample', values: props.samples }, ...props.sheet] });
  return (
    <>
      <GroupsElsewhere {...props} />
      <div class="sheet-editor">
        <Card
          title="Sample sheet"
          caption="Type in a cell, or paste cells from a spreadsheet. Rows that start with the samples’ names can be in any order. Your file is never changed."
          actions={<TableDownload title="Sample sheet" table={table} />}
        >
          <Cells {...props} />
          <NewColumn {...props} />
        </Card>
        <Levels {...props} />
      </div>
    </>
  );
}

export const view: View = {
  place: { step: 'Data', label: 'Sheet', order: 10 },
  needs: 'study',
  shown: () => !snapshot.value || Boolean(snapshot.value.study.dataset),
  Component: Sheet,
};
