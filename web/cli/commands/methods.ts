import type { Command } from 'commander';
import { tableOf } from '../../engine/base/table.ts';
import { sharedCore } from '../../node/core.ts';
import { printTables } from '../output.ts';

export function addMethodsCommand(program: Command): void {
  program
    .command('methods')
    .description('list the methods and their ids')
    .action(async () => {
      const core = await sharedCore();
      const table = tableOf(
        [...core.methodTable(), ...core.survivalMethods()],
        [
          ['id', (method) => method.id],
          ['title', (method) => method.title],
          ['citation', (method) => method.citation],
        ],
      );
      await printTables([table]);
    });
}
