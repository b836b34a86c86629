import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { setting } from './settings.ts';

/** Knows how to start `mgc`. */
export class Compiler {
  readonly #bundled: string;

  constructor(extensionFolder: string) {
    this.#bundled = path.join(extensionFolder, 'mgc', 'bin', 'mgc');
  }

  commandLine(...args: string[]): { command: string; args: string[] } {
    const chosen = setting('compilerPath');
    if (chosen === '' && process.platform === 'win32') return { command: `${this.#bundled}.exe`, args };
    // Unpacking may have lost the launcher's run bit.
    if (chosen === '') return { command: '/bin/sh', args: [this.#bundled, ...args] };
    if (path.isAbsolute(chosen) && isProgram(chosen)) return { command: chosen, args };
    throw new Error(
      `The setting mg.compilerPath is '${chosen}', which is not the absolute path of a program. ` +
        'Clear it to use the mgc that comes with the extension.',
    );
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
