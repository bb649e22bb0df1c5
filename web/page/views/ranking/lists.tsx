// Searching for a gene or a list of them, keeping a list, and copying one out.
import { group } from 'd3-array';
import { useState } from 'preact/hooks';
import { counted, listed } from '../../../engine/base/text.ts';
import { Button, CopyButton, Select } from '../../kit/index.ts';
import { featureName } from '../../state/selection.ts';
import { display, updateDisplay } from '../../state/study.ts';
import type { Found } from './found.ts';
import { query } from './state.ts';

/** A field of one line would run a pasted column together. */
function onPaste(event: ClipboardEvent & { currentTarget: HTMLInputElement }): void {
  const field = event.currentTarget;
  const text = (event.clipboardData?.getData('text') ?? '').trim().replace(/\s*[\t\r\n]\s*/g, ', ');
  event.preventDefault();
  field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
  query.value = field.value;
}

export function SearchField() {
  return (
    <label class="field search">
      <span>Search</span>
      <input
        type="search"
        placeholder="A gene, or paste a list"
        spellcheck={false}
        autocomplete="off"
        value={query.value}
        onPaste={onPaste}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
        }}
      />
    </label>
  );
}

/** The comma at the end makes a list of even one gene. */
const queryFor = (genes: readonly string[]): string => (genes.length === 1 ? `${genes[0]},` : genes.join(', '));

export const keptList = () => display.value.lists.find(({ genes }) => queryFor(genes) === query.value);

export function KeptLists() {
  const { lists } = display.value;
  if (lists.length === 0) return null;
  return (
    <Select
      label="Kept list"
      value={keptList()}
      options={[{ value: undefined, label: 'None' }, ...lists.map((list) => ({ value: list, label: list.name }))]}
      onChange={(list) => {
        query.value = list ? queryFor(list.genes) : '';
      }}
    />
  );
}

function Keep({ genes }: { genes(): string[] }) {
  const [name, setName] = useState<string>();
  const { lists } = display.value;
  const kept = keptList();
  if (kept)
    return (
      <Button kind="quiet" onClick={() => updateDisplay({ lists: lists.filter((list) => list !== kept) })}>
        Forget this list
      </Button>
    );
  if (name === undefined)
    return (
      <Button kind="quiet" icon="plus" onClick={() => setName('')}>
        Keep as a list
      </Button>
    );
  const isTaken = lists.some((list) => list.name === name.trim());
  function keep(event: Event): void {
    event.preventDefault();
    const list = { name: name?.trim() || `List ${lists.length + 1}`, genes: genes() };
    void updateDisplay({ lists: [...lists.filter((other) => other.name !== list.name), list] });
    query.value = queryFor(list.genes);
    setName(undefined);
  }
  return (
    <form class="actions" onSubmit={keep}>
      <label class="field">
        <span class="visually-hidden">Name of the list</span>
        <input
          type="text"
          placeholder="Name of the list"
          value={name}
          ref={(field) => void (name || field?.focus())}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
      </label>
      <Button type="submit" kind="primary">
        {isTaken ? 'Replace it' : 'Keep it'}
      </Button>
      <Button kind="quiet" onClick={() => setName(undefined)}>
        Cancel
      </Button>
    </form>
  );
}

/** What was asked for and has no row. */
export function Unfound({ found: { absent, filtered, isList } }: { found: Found }) {
  return (
    <>
      {isList && absent.length > 0 && <p class="caption">Not in this study: {listed(absent, 30)}.</p>}
      {Array.from(
        group(filtered, ({ reason }) => reason),
        ([reason, features]) => (
          <p key={reason} class="caption">
            <b>Filtered out: {listed([...new Set(features.map(({ name }) => name))], 30)}.</b> {reason}
          </p>
        ),
      )}
    </>
  );
}

/** What can be done with the rows in the table. */
export function ListActions({ rows, found, isAll }: { rows: Uint32Array; found: Found | undefined; isAll: boolean }) {
  if (rows.length === 0) return null;
  const names = (): string[] => [...new Set(Array.from(rows, featureName))];
  // A list that the user pasted keeps the genes that this study lacks.
  const lacking = found?.isList ? [...found.filtered.map(({ name }) => name), ...found.absent] : [];
  return (
    <>
      {!isAll && <Keep genes={() => [...new Set([...names(), ...lacking])]} />}
      <CopyButton
        title={`Copy the names of the ${counted(rows.length, 'row')}, one to a line`}
        text={() => names().join('\n')}
      >
        Copy names
      </CopyButton>
    </>
  );
}
