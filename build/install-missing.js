// Runs before anything is installed, so it is plain JavaScript with no dependencies.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/**
 * @param {string} folder
 * @returns {{ version?: string, dependencies?: Record<string, string>, devDependencies?: Record<string, string> }}
 */
function packageIn(folder) {
  const file = `${folder}/package.json`;
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
}

// npm would report success, and leave a link to a clone that it has deleted: https://github.com/npm/cli/issues/4148
const { npm_config_global, npm_config_install_links } = process.env;
if (npm_config_global && !npm_config_install_links && path.basename(process.cwd()).startsWith('git-clone')) {
  console.error('To install Stillpage globally from git, npm needs one more flag: --install-links');
  process.exit(1);
}

const { dependencies, devDependencies } = packageIn('.');
const wanted = Object.entries({ ...dependencies, ...devDependencies });

if (wanted.some(([name, version]) => packageIn(`node_modules/${name}`).version !== version)) {
  // npm hands its own flags down, and `npm install --global <git URL>` would have this install globally too.
  execSync('npm ci --include=dev --global=false --ignore-scripts --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
