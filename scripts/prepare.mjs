// npm runs this after an install in a checkout, before `npm pack`, and while it installs from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildIfNeeded, ROOT } from './setup.mjs';

const { npm_command: command, npm_config_global: isGlobal } = process.env;

if (existsSync(join(ROOT, 'node_modules/vite')) || command === 'pack' || command === 'publish') {
  await buildIfNeeded();
} else if (isGlobal === 'true') {
  console.error(`npm leaves out the build tools in a global install from git or a folder. Pack it first:
  npm pack THE_SAME_ADDRESS
  npm install --global ./carrom-anytime-*.tgz`);
  process.exitCode = 1;
} else {
  console.error('The build tools are not installed, so nothing was built. "npm start" builds if it has to.');
}
