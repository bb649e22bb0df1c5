import { group } from 'd3-array';
import type { Comparison } from '../../engine/model/comparison.ts';
import { levelsOf } from '../../engine/model/levels.ts';
import type { SheetColumn } from '../../engine/read/study.ts';

const MOST_LEVELS = 16;

/** How many samples of each group that is compared each level of a column holds. */
export function CrossTable({ batch, comparison }: { batch: SheetColumn; comparison: Comparison }) {
  const { a, b, asked, questions, grouping, takesPart } = comparison;
  const groups = asked.kind === 'difference' && questions.length === 1 ? [b, a] : comparison.levels;
  const levels = levelsOf(batch.values);
  if (levels.length > MOST_LEVELS) return null;
  const members = group(grouping.labels, (_, sample) => (takesPart[sample] ? batch.values[sample] : undefined));
  const count = (level: string, name: string): number =>
    members.get(level)?.filter((label) => label === name).length ?? 0;
  return (
    <table class="table cross-table" aria-label={`Samples by ${batch.name}`}>
      <thead>
        <tr>
          <th scope="col">{batch.name}</th>
          {levels.map(({ name }) => (
            <th key={name} scope="col" class="number">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {groups.map(({ name }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {levels.map((level) => (
              <td key={level.name} class={`number ${count(level.name, name) === 0 ? 'none' : ''}`}>
                {count(level.name, name)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
