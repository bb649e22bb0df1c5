import { ProblemError } from '../base/problem.ts';

/** A problem that the user settles by choosing, so that the files stay open meanwhile. */
export class Question extends ProblemError {}

/**
 * A fault that a correction may cure. It is thrown if there are earlier results to keep, and otherwise
 * waits like a question, with the files open.
 */
export class Fault extends Question {}
