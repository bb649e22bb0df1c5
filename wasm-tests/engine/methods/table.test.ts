import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { METHODS, withRole } from '../../../web/engine/methods/table.ts';
import { root } from '../../support/needs.ts';

/** These are also the name of a test, of a mode of opening a file, or of a heading in other programs' tables. */
const COMMON_WORDS = ['t', 'w', 'fc'];

it('is the only TypeScript that names a method', () => {
  const ids = METHODS.map(({ id }) => id);
  const distinct = ids.filter((id) => !COMMON_WORDS.includes(id)).join('|');
  const naming = new RegExp(
    `['"\`](${distinct})(_[a-z]+)?['"\`]|(\\bid|[mM]ethods?|scores(Of)?)(\\(|: \\[?| [!=]== )'(${ids.join('|')})'`,
  );
  const files = globSync('web/**/*.{ts,tsx}', { cwd: root });
  const found = files.filter((file) =>
    readFileSync(join(root, file), 'utf8')
      .split('\n')
      .some((line) => !/^\s*(\/\/|\/?\*)/.test(line) && naming.test(line)),
  );
  expect(found).toEqual(['web/engine/methods/table.ts']);
});

it('gives each method a line of its own, and one method the p-values', () => {
  expect(new Set(METHODS.map(({ look }) => `${look.light} ${look.dash}`)).size).toBe(METHODS.length);
  expect(withRole('test')).toHaveLength(1);
  expect(METHODS.filter(({ cost }) => cost === 'pooled')).toHaveLength(1);
});
