import { ProblemError } from '../../base/problem.ts';
import { MEGABYTE } from './chunks.ts';

/** Room for the largest matrix that the core holds, at 20 characters a cell. */
const MOST_EXPANDED = 4096 * MEGABYTE;
/** Real tables shrink to about a third, and very sparse counts to a hundredth. */
const MOST_RATIO = 300;
const RATIO_APPLIES_FROM = 64 * MEGABYTE;

export function requireModestExpansion(packed: number, expanded: number): void {
  if (expanded > MOST_EXPANDED) {
    throw new ProblemError({
      cause: 'The file expands to more than 4 GB, the most that foldrank unpacks.',
      remedy: 'Keep fewer samples or features.',
    });
  }
  if (expanded > RATIO_APPLIES_FROM && expanded > packed * MOST_RATIO) {
    throw new ProblemError({
      cause: `The file expands to more than ${MOST_RATIO} times its size, which expression data does not.`,
      remedy: 'If you trust the file, unpack it first.',
    });
  }
}
