import { counted } from '../../../engine/base/text.ts';
import type { SheetColumn } from '../../../engine/read/study.ts';
import { Button } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { problem, settings } from '../../state/study.ts';
import { pastedCells, setCells } from './changes.ts';

/** More fields than this at once would hold up the page. */
const CELLS_AT_A_TIME = 500;

const steps = choice(1);

interface Props {
  samples: string[];
  sheet: SheetColumn[];
}

/** Enter and the arrows move down and up a column, as in a spreadsheet. */
function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
  const cell = event.currentTarget.closest('td');
  const step = { ArrowDown: 1, Enter: 1, ArrowUp: -1 }[event.key];
  const row = step && cell?.closest('table')?.rows[(cell.closest('tr')?.rowIndex ?? 0) + step];
  const next = row ? row.cells[cell?.cellIndex ?? 0]?.querySelector('input') : undefined;
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

export function Cells({ samples, sheet }: Props) {
  const most = steps.value * Math.ceil(CELLS_AT_A_TIME / Math.max(1, sheet.length));
  const edited = new Set(settings.value.sheet.cells.map(({ sample, column }) => `${sample}\n${column}`));

  function paste(event: ClipboardEvent & { currentTarget: HTMLInputElement }, row: number, column: number): void {
    const text = event.clipboardData?.getData('text') ?? '';
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    event.currentTarget.blur();
    const cells = pastedCells(text, samples, sheet, { row, column });
    const [given, taken] = [text.trim().split('\n').length, new Set(cells.map(({ sample }) => sample)).size];
    void setCells(cells).then(() => {
      if (taken < given - 1)
        problem.value = { cause: `Only ${taken} of the ${counted(given, 'pasted row')} found a sample.` };
    });
  }

  return (
    <>
      <div class="table-scroll">
        <table class="table sheet-cells" aria-label="Cells of the sheet">
          <thead>
            <tr>
              <th scope="col">Sample</th>
              {sheet.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {samples.slice(0, most).map((sample, i) => (
              <tr key={sample}>
                <th scope="row">{sample}</th>
                {sheet.map(({ name: column, values }, j) => (
                  <td key={column}>
                    <input
                      type="text"
                      aria-label={`${column} of ${sample}`}
                      autocomplete="off"
                      spellcheck={false}
                      data-edited={edited.has(`${sample}\n${column}`) || undefined}
                      // Left to the browser while it is typed in, so that a render does not undo the typing.
                      ref={(field) => {
                        if (field && field !== document.activeElement) field.value = values[i] ?? '';
                      }}
                      onChange={({ currentTarget }) =>
                        setCells([{ sample, column, value: currentTarget.value.trim() }])
                      }
                      onPaste={(event) => paste(event, i, j)}
                      onKeyDown={onKeyDown}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {most < samples.length && (
        <Button kind="quiet" onClick={() => steps.value++}>
          Show more ({counted(samples.length - most, 'sample')} left)
        </Button>
      )}
    </>
  );
}
